"""Forms, filled in without a browser."""


def filled_in(form, random):
    """As the page fills a form in."""

    def with_value(entry, path, value):
        return {**entry, path[0]: with_value(entry.get(path[0], {}), path[1:], value)} if path else value

    entry, blanks = form.entry, list(form.blanks)
    while blanks:
        blank = blanks.pop(0)
        if blank.typed == "number":
            entry = with_value(entry, blank.path, 3)
        elif blank.most:
            entry = with_value(entry, blank.path, [tap.value for tap in random.sample(blank.taps, blank.least)])
        else:
            tap = random.choice(blank.taps)
            entry = entry if tap.value is None else with_value(entry, blank.path, tap.value)
            blanks[:0] = tap.then
    return entry
