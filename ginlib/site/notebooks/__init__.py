"""The chapters as notebooks, the learner's folder of them, and JupyterLab."""
