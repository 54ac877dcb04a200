"""Keeps a student's code from the rubric, the results, other students, the network and this project's programs."""
