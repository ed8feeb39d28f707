/**
 * An error in the API's shape, for input that is refused before it reaches the engine.
 * @param {string} key
 * @param {string} message
 */
export function refusal(key, message) {
  return Object.assign(new Error(message), { problems: [{ key, message }] });
}
