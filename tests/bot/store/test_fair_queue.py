from bot.store.fair_queue import FairQueue


def queue_of(*items):
    queue = FairQueue()
    for item in items:
        queue.add(item[0], item)
    return queue


def take(queue, most):
    return " ".join(item for _, item in queue.take(most))


def test_servers_take_turns_and_keep_their_own_order():
    assert take(queue_of("a1", "a2", "a3", "b1", "c1", "c2"), 9) == "a1 b1 c1 a2 c2 a3"


def test_a_server_waits_until_it_is_released_and_then_goes_to_the_back():
    queue = queue_of("a1", "a2", "b1")
    assert [take(queue, 1) for _ in range(3)] == ["a1", "b1", ""]
    queue.add("c", "c1")
    queue.release("ab")
    assert take(queue, 9) == "c1 a2"
    assert not queue


def test_what_was_not_started_is_put_back_in_front():
    queue = queue_of("a1", "a2", "b1", "b2")
    taken = queue.take(9)
    queue.add("c", "c1")
    queue.release("a", taken[1:])
    assert take(queue, 9) == "b1 c1 a2 b2"
