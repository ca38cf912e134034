"""An asking game before the judge: the evidence for an offence, and its words."""
