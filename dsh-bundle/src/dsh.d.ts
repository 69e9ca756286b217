// The parts of DSH that the bundle uses. Importing DSH's own types would tie the bundle to one release.

export type Fields = Record<string, unknown>;
export type Dispose = () => void;

export interface ImageReference {
	attachmentId: string;
	mediaType: string;
	bytes: number;
	width: number;
	height: number;
	name?: string;
}

export interface Block {
	type: string;
	text?: string;
	/** Of the tool, in a call. */
	name?: string;
	attachment?: ImageReference;
	content?: Block[];
}

export interface Message {
	source?: { kind: string };
	content: Block[];
}

export interface Session {
	header: { cwd?: string };
	deriveMessages(): Message[];
}

export interface Agent {
	ctx: Context;
	session: Session;
}

export interface Execution {
	name: string;
	callId: string;
	agent: Agent;
	signal: AbortSignal;
}

export interface ToolDefinition {
	name: string;
	description: string;
	parameters: Fields;
	output: { schema: Fields; render(args: Fields, value: Fields): Block[] };
	execute(args: Fields, execution: Execution): Promise<Fields>;
	isConcurrencySafe?(): boolean;
}

/** A profile may leave any of these out. */
export interface Services {
	agents: { list(): Agent[] };
	approval: {
		request(ask: {
			agent: Agent;
			toolName: string;
			callId: string;
			reason: string;
			signal: AbortSignal;
		}): Promise<"allowed-once" | "rejected" | "cancelled" | "unavailable">;
	};
	attachments: {
		saveImage(image: { data: Uint8Array; mediaType: string; name: string }): Promise<ImageReference>;
		readImage(reference: ImageReference, signal: AbortSignal): Promise<{ data: Uint8Array }>;
	};
	sandboxPolicy: { resolve(request: { session: Session }): { mode: string } };
	skills: { register(skill: { name: string; description: string; source: string; content: string }): Dispose };
}

export interface Context {
	tools: { register(tool: ToolDefinition): Dispose };
	systemPrompt: { section(section: { name: string; order: number; text: string }): Dispose };
	get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
	inject<Name extends keyof Services>(names: Name[], use: (ctx: Pick<Services, Name>) => void): void;
	on(event: "agent/inbox/inserted", listener: (event: { agent: Agent; message: Message }) => void): Dispose;
	on(event: "agent/disposed", listener: (event: { agent: Agent }) => void): Dispose;
	effect(start: () => Dispose): void;
}
