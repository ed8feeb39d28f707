// The lessons' text, which is a download of its own.
export { default } from "#lessons";
