from bdi_agent.srv import Why

from bdi_agent.model.bounds import MOST_REQUESTS_A_SECOND
from bdi_agent.nodes.base.admission import Admission


def test_a_flood_is_refused_past_the_rate_and_a_pause_earns_no_more_than_a_second():
    now = 0.0
    admission = Admission(lambda: now)

    def admitted():
        refusals = [admission.refusal(Why.Request()) for _ in range(3 * MOST_REQUESTS_A_SECOND)]
        assert "over the limit of 1,000 requests a second" in refusals[-1]
        return refusals.count("")

    assert admitted() == MOST_REQUESTS_A_SECOND
    now += 0.25
    assert admitted() == MOST_REQUESTS_A_SECOND // 4
    now += 60
    assert admitted() == MOST_REQUESTS_A_SECOND
