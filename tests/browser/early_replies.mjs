// Gives a page's own script each walk of messages on the standard input, and prints the replies.
import { readFileSync } from "node:fs";

const source = readFileSync(new URL("../../ginlib/site/theme/assets/early.js", import.meta.url));
const { EarlyReplies } = await import(`data:text/javascript;base64,${source.toString("base64")}`);
const { page, walks } = JSON.parse(readFileSync(0, "utf8"));

const replies = walks.map(([widget, messages, checked]) => {
  const early = new EarlyReplies(page.widgets[widget]);
  return messages.map((message) => early.reply(message)).slice(-checked);
});
console.log(JSON.stringify(replies));
