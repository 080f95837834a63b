// What the scanner asks of JavaScript.

export declare function answer(question: i32, start: usize, end: usize): i32

export declare function parseNumber(start: usize, end: usize): f64

/** Like the next, it gives NaN for what is no time. */
export declare function parseTime(start: usize, end: usize): f64

export declare function timeOfEpoch(epoch: f64): f64

export declare function hashLine(start: usize, end: usize): f64

export declare function addAddress(text: i32): void

export declare function addHash(hash: f64): void
