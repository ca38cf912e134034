"""The size of the offline course."""

import time

from measuring import Figure

from referee.web.learn.page import course_page


def course():
    start = time.process_time()
    size = len(course_page().encode())
    seconds = time.process_time() - start
    yield Figure("The offline course, in MB", size / 1e6, at_most=1, detail=f"written in {seconds:.0f} s")


ALL = [course]
