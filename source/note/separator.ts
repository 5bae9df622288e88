/** The line that parts two entries of a Hermes memory. A `§` inside a line is text. */
export const separatorLine = /^§[ \t\r]*$/m;

export const separatorLines = new RegExp(separatorLine, 'gm');
