"""What is wrong in an agent file's knowledge is said with its line."""

import pytest

from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError

from minds import LAB, write_agent

FAULTS = {
    "demons: {d: {when: '(not (open ?p))', believe: '(open ?p)'}}": "feeds its own condition",
    "demons: {d: {when: '(open ?p)', believe: '(not (open ?p))'}}": "feeds its own condition",
    "demons: {d: {when: '(open ?p)'}}": "this demon does nothing",
    "demons: {d: {when: '(open ?p)', achieve: '(fly ?p)'}}": "unknown predicate 'fly'",
    "rules: [{when: '(not (open ?p))', then: '(open ?p)'}]": "depends on its own negation",
    "rules: [{when: '(clean ?f)', then: '(holding ?f)'}]": "believe it with a demon",
    "constraints: {c: {when: '(clean ?f)', then: '(holding ?f)'}}": "expected (not FACT)",
    "evidence: {e: {when: '(holding ?f)', then: '(clean ?f)', necessity: 2}}": "has no prior",
    "evidence: {e: {when: '(holding ?f)', then: '(clean ?f)', necessity: nan}}": "expected",
    "evidence: {e: {when: '(open ?q)', then: '(open ?p)', sufficiency: 2}}\n"
    "beliefs: {'(open ?p)': {prior: 0.5}}": "feeds its own condition",
    "beliefs: {'(open ?p)': {prior: 1}}": "less than 1",
    "beliefs: {'(open ?p)': {one: '?q'}}": "unknown variable '?q'",
    "beliefs: {'(open ?p)': {assume: maybe}}": "expected true or false",
    "beliefs: {'(open ?p)': {true_above: 0.9}}": "add a `prior`",
    "beliefs: {'(battery)': {prior: 0.5}}": "a number cannot have",
    "predicates: (open ?p)": "declared twice",
}


@pytest.mark.parametrize(("text", "complaint"), FAULTS.items())
def test_names_the_line_and_the_fault(tmp_path, text, complaint):
    with pytest.raises(InputError) as caught:
        load_agent(write_agent(tmp_path, text, LAB))
    (fault,) = caught.value.faults
    assert fault.line == 2
    assert complaint in fault.message
