"""From what is certain to what is owed: the report, its explanations, rulings and chips."""
