"""The experiments behind the chapters from "Odds" on. See docs/experiments.md."""
