"""The asks of one game that skill cannot improve, and how they fared."""
