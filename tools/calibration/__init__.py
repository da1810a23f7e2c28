"""Checks the coach's stated chances and costs against what happens."""
