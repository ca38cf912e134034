"""The course: its steps, the rule for what comes next, and the file that keeps a learner's answers."""
