"""Known traces for two species of Iris: the mean gap of each output, after 0, 10, ... 90 steps.

One set comes from true gradient descent. The other was published from code that updates the
output weights before it computes the hidden delta, which is the bug planted in lesson 06.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import backprop_lab as bl

# fmt: off
TRUE = {
    3: [
        [0.50537322, 0.45946015, 0.40323904, 0.33731896, 0.27873138,
         0.23462767, 0.20259948, 0.17892216, 0.16087731, 0.14670850],
        [0.50659499, 0.48004738, 0.43773961, 0.37531022, 0.31137528,
         0.25995769, 0.22191648, 0.19386508, 0.17269909, 0.15627438],
    ],
    16: [
        [0.55057775, 0.44575943, 0.33499556, 0.24460805, 0.18784290,
         0.15260416, 0.12930082, 0.11287568, 0.10068536, 0.09126573],
        [0.50957025, 0.39792358, 0.29359806, 0.21715626, 0.16984877,
         0.14003228, 0.11995518, 0.10558196, 0.09477806, 0.08634284],
    ],
    64: [
        [0.44151191, 0.20420862, 0.14128951, 0.11123315, 0.09332566,
         0.08127787, 0.07253261, 0.06584721, 0.06054126, 0.05620897],
        [0.49669589, 0.22010641, 0.14694255, 0.11401983, 0.09490586,
         0.08223067, 0.07311520, 0.06619249, 0.06072537, 0.05627890],
    ],
}
PUBLISHED = {
    3: [
        [0.50537322, 0.45841007, 0.40002783, 0.33302202, 0.27488282,
         0.23162413, 0.20029925, 0.17713051, 0.15944754, 0.14554057],
        [0.50659499, 0.47926662, 0.43491979, 0.37085896, 0.30696311,
         0.25637168, 0.21914628, 0.19171728, 0.17100117, 0.15490222],
    ],
    16: [
        [0.55057775, 0.44341626, 0.32894492, 0.23933737, 0.18421798,
         0.15010970, 0.12750762, 0.11152904, 0.09963648, 0.09042437],
        [0.50957025, 0.39517687, 0.28845904, 0.21300404, 0.16701879,
         0.13807598, 0.11854014, 0.10451340, 0.09394189, 0.08566947],
    ],
    64: [
        [0.44151191, 0.20297177, 0.14040546, 0.11060284, 0.09285005,
         0.08090213, 0.07222539, 0.06558938, 0.06032045, 0.05601679],
        [0.49669589, 0.21905948, 0.14616842, 0.11346334, 0.09448387,
         0.08189597, 0.07284060, 0.06596132, 0.06052682, 0.05610562],
    ],
}
# fmt: on


def trace(hidden, step):
    X = bl.load("iris").features.to_numpy()[:100].copy()
    X[[34, 37]] = [4.9, 3.1, 1.5, 0.1]  # the traces use UCI's copy, which differs in two rows
    X, Y = X - X.mean(axis=0), np.repeat(np.eye(2), 50, axis=0)
    draw = np.random.RandomState(1).rand
    starts = {h: {1: draw(h, 4).T - 0.5, 2: draw(2, h).T - 0.5} for h in (3, 16, 64)}
    nets = [bl.Network(starts[hidden])]
    for _ in range(90):
        nets.append(step(nets[-1], X, Y, 1.0))
    return np.transpose([abs(net.predict(X) - Y).mean(axis=0) for net in nets[::10]])


@pytest.mark.parametrize("hidden", TRUE)
def test_train_gives_the_true_trace(hidden):
    def step(net, X, Y, rate):
        return bl.train(net, X, Y, "gd", rate, epochs=1).network

    assert_allclose(trace(hidden, step), TRUE[hidden], rtol=0, atol=5.1e-9)


@pytest.mark.parametrize("hidden", PUBLISHED)
def test_the_planted_bug_gives_the_published_trace(hidden, lesson):
    assert_allclose(
        trace(hidden, lesson("06").suspect_step), PUBLISHED[hidden], rtol=0, atol=5.1e-9
    )
