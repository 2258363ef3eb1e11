/** Whether a list of words, written with spaces, has one. It builds nothing until a word may be there. */
export const isIn = (list: string | undefined, word: string): boolean =>
  word !== "" && list !== undefined && list.includes(word) && list.split(/\s+/).includes(word);
