import type { Valued } from "./claim.ts";

/** The places of the texts that share most with some words, closest first, and at most that many. */
export type Search = (words: Iterable<Valued>, most: number) => number[];

interface Posting {
  readonly place: number;
  readonly value: number;
}

/** A word with more users than `mostUsers` leads only to those in which it counts most, so a search has a bounded cost. */
export function createSearch(texts: readonly (readonly Valued[])[], mostUsers: number): Search {
  const postings = new Map<string, Posting[]>();
  texts.forEach((words, place) => {
    for (const { term, value } of words) {
      const users = postings.get(term.stem);
      if (users) users.push({ place, value });
      else postings.set(term.stem, [{ place, value }]);
    }
  });
  postings.forEach((users) => {
    if (users.length > mostUsers) users.sort((a, b) => b.value - a.value).length = mostUsers;
  });
  const sums = new Float64Array(texts.length);

  return (words, most) => {
    const found: number[] = [];
    for (const { term, value } of words) {
      const users = postings.get(term.stem) ?? [];
      for (let at = 0; at < users.length; at++) {
        const user = users[at] as Posting;
        if (sums[user.place] === 0) found.push(user.place);
        (sums[user.place] as number) += value * user.value + Number.MIN_VALUE;
      }
    }
    const closest: number[] = [];
    for (const place of found) {
      let rank = closest.length;
      while (rank > 0 && (sums[closest[rank - 1] as number] as number) < (sums[place] as number)) rank--;
      if (rank === most) continue;
      closest.splice(rank, 0, place);
      if (closest.length > most) closest.pop();
    }
    for (const place of found) sums[place] = 0;
    return closest;
  };
}
