from bdi_agent.msg import Alert


def test_questions_and_failures_reach_the_alert_topic(graph):
    graph.up("starter", "--action-time", "0.05")
    with graph.client() as client:
        alerts = []
        heard = client.node.create_subscription(Alert, "alerts", alerts.append, 10)
        assert client.wait(heard.get_publisher_count, 60)
        for goal in ("(holding mail)", "(at mail moon)"):
            client.conclusion(client.submit(goal))
        assert client.wait(lambda: len(alerts) == 2, 60)
    assert (alerts[0].event, alerts[0].text) == ("needs-help", "Please give me mail")
    assert alerts[1].event == "failed"
    assert "moon" in alerts[1].text
