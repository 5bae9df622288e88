// The part of the runtime that dream uses. The package ships no types, and being optional it may not be installed at all.
declare module 'onnxruntime-node' {
	class Tensor {
		constructor(type: 'int64', data: BigInt64Array, dimensions: readonly number[]);
	}
	type Session = {run(feeds: Record<string, Tensor>): Promise<{last_hidden_state: {data: Float32Array}}>};
	const runtime: {
		Tensor: typeof Tensor;
		InferenceSession: {create(file: string, options: {intraOpNumThreads: number}): Promise<Session>};
	};
	export default runtime;
}
