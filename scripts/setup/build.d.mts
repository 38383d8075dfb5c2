export function hasBuild(): boolean;
export function isBuildCurrent(): boolean;
export function build(): Promise<void>;
