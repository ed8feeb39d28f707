import { serve } from "./server.js";

const port = Number(process.env.PORT ?? 8080);
const { address } = await serve("dist", port).catch((error) => {
  console.error(`Port ${port} is not available (${error.code}), so another is used.`);
  return serve("dist", 0);
});
console.log(`\nThe playground is at ${address}  (Ctrl+C stops it)`);
