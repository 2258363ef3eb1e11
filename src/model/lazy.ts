/** Computes a value on first use. */
export function lazy<T>(compute: () => T): () => T {
  let cell: { value: T } | undefined;
  return () => {
    cell ??= { value: compute() };
    return cell.value;
  };
}

interface Store<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

function remembering<K, V>(known: Store<K, V>, compute: (key: K) => V): (key: K) => V {
  return (key) => {
    let value = known.get(key);
    if (value !== undefined || known.has(key)) return value as V;
    value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** Computes one value for each key, on first use. */
export function memo<K, V>(compute: (key: K) => V): (key: K) => V {
  return remembering(new Map<K, V>(), compute);
}

/** The same for a pure function of an object such as a document, which may outlive one analysis. */
export function weakMemo<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return remembering(new WeakMap<K, V>(), compute);
}

/** As `weakMemo`, for large values: all are let go once there are this many. */
export function latest<K extends object, V>(compute: (key: K) => V, most: number): (key: K) => V {
  let count = 0;
  const start = (): ((key: K) => V) =>
    weakMemo((key: K) => {
      if (++count % most === 0) known = start();
      return compute(key);
    });
  let known = start();
  return (key) => known(key);
}

const TEXTS_KEPT = 500;
const CHARACTERS_KEPT = 600_000;

/** Remembers the latest results only: an agent's body comes up at many sites, but an audit reads briefs without end. */
export function recent<T>(read: (text: string) => T, most = TEXTS_KEPT): (text: string) => T {
  const known = new Map<string, T>();
  let characters = 0;
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as T;
    if (known.size >= most || characters > CHARACTERS_KEPT) {
      known.clear();
      characters = 0;
    }
    characters += text.length;
    const value = read(text);
    known.set(text, value);
    return value;
  };
}
