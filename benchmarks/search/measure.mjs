// How often search's first result answers a question: see docs/search.md.
// node benchmarks/search/measure.mjs SITE [SET…]

import { readFileSync } from "node:fs";
import { argv } from "node:process";

import { Index, placeOf } from "../../ginlib/site/theme/assets/search/ranking.js";

const EDITIONS = { en: "", sr: "sr/" };
const SETS = {
  tuning: { file: "", keep: (line) => line % 2 === 1 },
  "held-out": { file: "", keep: (line) => line % 2 === 0 },
  second: { file: "-second", keep: () => true },
  third: { file: "-third", keep: () => true },
};

const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8").trim().split("\n");
// Each line's list is also JSON.
const answers = new Map(
  beside("answers.toml")
    .filter((line) => !line.startsWith("#"))
    .map((line) => line.split(" = "))
    .map(([topic, places]) => [topic, JSON.parse(places)]),
);

const [site, ...chosen] = argv.slice(2);
for (const [code, folder] of Object.entries(EDITIONS)) {
  const entries = JSON.parse(readFileSync(`${site}/${folder}search.json`, "utf8"));
  const index = new Index(entries, entries[0].vocabulary);
  for (const name of chosen.length ? chosen : Object.keys(SETS)) {
    const lines = beside(`${code}${SETS[name].file}.tsv`).filter((_, place) => SETS[name].keep(place + 1));
    const asked = lines.map((line) => {
      const [topic, question] = line.split("\t");
      const found = index.search(question).found.map(placeOf);
      return { question, first: found[0], rank: found.findIndex((place) => answers.get(topic).includes(place)) + 1 };
    });
    const within = (most) => asked.filter(({ rank }) => rank && rank <= most).length;
    console.log(`${code} ${name}: first ${within(1)}, in the first three ${within(3)}, of ${asked.length}`);
    for (const { question, first, rank } of asked) {
      if (rank !== 1) console.log(`  "${question}" finds ${first ?? "nothing"}`);
    }
  }
}
