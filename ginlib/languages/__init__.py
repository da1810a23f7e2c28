"""The course in other languages: catalogues, editions, and the translator's tools."""
