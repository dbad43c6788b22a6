export const counted = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `typed log · turn 5`, leaving out the parts that are absent. */
export const dotted = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
