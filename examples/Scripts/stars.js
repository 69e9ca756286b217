/** @param {number | null} [rating] Out of five. */
export const stars = (rating) => (rating ? "★".repeat(rating).padEnd(5, "☆") : null);
