from bdi_agent.msg import Alert
from waiting import listen, until


def test_questions_and_failures_reach_the_alert_topic(graph):
    graph.up("starter", "--action-time", "0.05")
    with graph.client() as client:
        alerts = listen(client, "skills", Alert, "alerts")
        for goal in ("(holding mail)", "(at mail moon)"):
            client.conclusion(client.submit(goal))
        until(client, lambda: len(alerts) == 2)
    assert (alerts[0].event, alerts[0].text) == ("needs-help", "Please give me mail")
    assert alerts[1].event == "failed"
    assert "moon" in alerts[1].text
