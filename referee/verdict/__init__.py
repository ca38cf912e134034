"""From what is certain to what is owed: the report, rulings, chips and archives."""
