"""Questions on a page: a chapter's exercise, the drills and the final test."""
