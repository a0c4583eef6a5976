import multiprocessing
import os
import time
from concurrent.futures import BrokenExecutor

import pytest

from converter.aside import Aside
from converter.model import CompendiumError
from converter.workers import POOL_THRESHOLD, Workers

forking = pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="processes do not fork here")


def handed_over(task, jobs=2, items=POOL_THRESHOLD):
    aside = Aside(task)
    aside.hand_over(Workers(jobs), items)
    aside.do_unless_handed_over()
    return aside


@forking
def test_a_large_task_is_done_by_another_process():
    assert handed_over(os.getpid).result() != os.getpid()


@pytest.mark.parametrize(("jobs", "items"), [(1, POOL_THRESHOLD), (2, 1)])
def test_with_one_job_or_few_items_it_is_done_here_and_once(jobs, items):
    done_by = []
    handed_over(lambda: done_by.append(os.getpid()), jobs, items).result()
    assert done_by == [os.getpid()]


@forking
def test_its_error_is_raised_here():
    def fail():
        raise CompendiumError("the tide is out")

    with pytest.raises(CompendiumError, match="the tide is out"):
        handed_over(fail).result()


@forking
def test_a_process_that_dies_is_an_error_and_no_endless_wait():
    with pytest.raises(BrokenExecutor, match="ended before"):
        handed_over(lambda: os._exit(1)).result()


@forking
def test_a_task_that_nobody_waits_for_is_stopped():
    with handed_over(lambda: time.sleep(600)):
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()
