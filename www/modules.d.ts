// Modules that the bundler turns into text.
declare module "*.html" {
  const text: string;
  export default text;
}
declare module "*.css" {
  const text: string;
  export default text;
}
/** The wasm, gzipped, in base64. */
declare module "#packed-wasm" {
  const text: string;
  export default text;
}
/** The files of www/lessons/, by name. */
declare module "#lessons" {
  const files: [name: string, html: string][];
  export default files;
}
