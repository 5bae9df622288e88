/** Hears how much of a long job is done. The job has ended when the two are equal. */
export type Progress = (done: number, total: number) => void;
