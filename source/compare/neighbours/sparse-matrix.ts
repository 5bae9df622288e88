/**
 * A matrix that is mostly zeros, in compressed rows. The cells of row `r` are those from `starts[r]` up to
 * `starts[r + 1]`, and each has its column and its value at that place in the other two arrays.
 */
export type SparseMatrix = {
	readonly starts: Int32Array;
	readonly columns: Int32Array;
	readonly values: Float64Array;
};

/** A matrix with room for rows of these lengths. */
export function allocateMatrix(lengths: ArrayLike<number>): SparseMatrix {
	const starts = new Int32Array(lengths.length + 1);
	for (let row = 0; row < lengths.length; row++) starts[row + 1] = (starts[row] ?? 0) + (lengths[row] ?? 0);
	const cells = starts[lengths.length] ?? 0;
	return {starts, columns: new Int32Array(cells), values: new Float64Array(cells)};
}

/** How many cells each column has, given the column of each cell. */
export function countCells(columns: Int32Array, width: number): Int32Array {
	const counts = new Int32Array(width);
	for (let cell = 0; cell < columns.length; cell++) {
		const column = columns[cell] ?? 0;
		counts[column] = (counts[column] ?? 0) + 1;
	}
	return counts;
}

export function rowLength({starts}: SparseMatrix, row: number): number {
	return (starts[row + 1] ?? 0) - (starts[row] ?? 0);
}

/** Turns columns into rows, each in ascending order. `columnLengths` says how many cells each column has. */
export function transpose({starts, columns, values}: SparseMatrix, columnLengths: ArrayLike<number>): SparseMatrix {
	const transposed = allocateMatrix(columnLengths);
	const nextFree = transposed.starts.slice();
	for (let cell = 0, row = 0; cell < columns.length; cell++) {
		while (starts[row + 1] === cell) row++;
		const column = columns[cell] ?? 0;
		const place = nextFree[column] ?? 0;
		nextFree[column] = place + 1;
		transposed.columns[place] = row;
		transposed.values[place] = values[cell] ?? 0;
	}
	return transposed;
}
