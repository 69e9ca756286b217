const encoder = new TextEncoder();
const decoder = new TextDecoder();
const exactDecoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const encode = (text) => encoder.encode(text);
export const decodeDroppingBom = (bytes) => decoder.decode(bytes);
export const decodeKeepingBom = (bytes) => exactDecoder.decode(bytes);

export const arrayBufferToBase64 = (buffer) => new Uint8Array(buffer).toBase64();
export const base64ToArrayBuffer = (base64) => Uint8Array.fromBase64(base64).buffer;
