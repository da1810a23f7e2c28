"""Replies that the build puts in a page, so that it can answer before Python has arrived."""
