/** A value that is usually at hand. Promises alone would double the cost of a listed or cached crawler. */
export type Eventual<T> = T | Promise<T>

export const andThen = <T, U>(value: Eventual<T>, next: (value: T) => Eventual<U>): Eventual<U> =>
  value instanceof Promise ? value.then(next) : next(value)
