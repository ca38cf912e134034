"""What players can know, and what they could learn: odds, lessons, the review page and bots."""
