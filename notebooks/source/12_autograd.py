# %% [markdown]
r"""
# 12 · From backprop to autograd

**PyTorch finds the gradient of any calculation built from its operations. How?**

It uses the rule that you already know, on smaller pieces. In this lesson you will build an engine for *automatic differentiation*, or *autograd*, in about thirty lines. You will match it to our gradients, and then read the same network in scikit-learn and PyTorch. *About 45 minutes.*

## Small steps

Any formula, however long, is worked out one operation at a time. Take $f = x \cdot y + x$ at $x = 2$ and $y = 3$. We write down each value as it appears, together with its *local slopes*: how fast it changes with each of the values that it was made from.

| Entry | Value | Made from | Local slopes |
| --- | --- | --- | --- |
| 0 | $x = 2$ | | |
| 1 | $y = 3$ | | |
| 2 | $u = x \cdot y = 6$ | entries 0 and 1 | 3 and 2 |
| 3 | $f = u + x = 8$ | entries 2 and 0 | 1 and 1 |

This record is called a *tape*. Local slopes are easy, because each concerns only one operation.

## Sweep the tape backwards

Now we want the slope of the final result with respect to *every* entry. It plays the part of the delta. The last entry's is 1. Any other entry $j$ reaches the result only through the later entries $i$ that use it, so by (P1):

$$
\frac{\partial f}{\partial v_j} = \sum_{i \text{ uses } j} \frac{\partial f}{\partial v_i} \cdot \frac{\partial v_i}{\partial v_j} \tag{A1}
$$

Here $v_j$ is the value of entry $j$, and the last factor is a local slope. Compare it with (I3): it is the same idea, without layers.

We go through the tape from the end, and each entry hands its slope on to those that it was made from:

1. $f$ has slope 1. It hands $1 \times 1$ to $u$, and $1 \times 1$ to $x$.
2. $u$ has slope 1. It hands $1 \times 3$ to $x$, and $1 \times 2$ to $y$.
3. So $x$ has collected $1 + 3 = 4$, and $y$ has 2.

By hand, $\partial f / \partial x = y + 1 = 4$. Going backwards ensures that each entry has collected all its shares before it hands any on. The method is called *reverse mode*.

Below is the same tape as a picture, with a box for each entry and a line for each local slope. Move the first slider one notch at a time, and say what each box will collect before you look.
"""

# %%
import numpy as np
from sklearn.neural_network import MLPClassifier

import backprop_lab as bl
from backprop_lab import plots
from backprop_lab.activations import sigmoid

bl.explore_sweep()

# %% [markdown]
r"""
On the right, the dashed line has the slope that $x$ has collected so far. Two lines of the tape lead back to $x$, so watch the dashes swing twice. Once both shares have arrived, they lie along $f$. Finish the sweep, and then set $y$ to $-1$. The two shares cancel, and $x$ has slope 0: whatever you do to $x$, $f$ stays where it is.
"""

# %% [markdown]
r"""
### Exercise 12.1 · Pencil

A tape holds $x = 2$, $y = 5$, $u = x \cdot y$, and $f = u \cdot x$. Sweep it backwards with (A1). What is $\partial f / \partial x$?
"""

# %%
answer = 20  # solution

bl.check("12.1", answer)

# %% [markdown]
r"""
Hint: $u$ is 10. What does $f$ hand to $u$, and what does it hand straight to $x$?

Hint: It hands 2 to $u$, and 10 to $x$. Then $u$ hands on its own slope, times a local slope.

Solution: $x$ collects 10 from $f$, and $2 \times 5 = 10$ from $u$, which makes 20. By hand, $f = x \cdot x \cdot y$ has slope $2xy = 20$.
"""

# %% [markdown]
r"""
## Build the engine

Each operation needs a *rule*, which returns its value and then its local slopes. Here are two. The third is yours.
"""


# %%
def plus(x, y):
    return x + y, 1.0, 1.0


def squash(z):
    a = sigmoid(z)
    return a, a * (1 - a)


# %% [markdown]
r"""
### Exercise 12.2 · One line

Write the rule for multiplication. Return three numbers: the product, its slope with respect to `x`, and its slope with respect to `y`.
"""


# %%
def times(x, y):
    return x * y, y, x  # solution


bl.check("12.2", times)

# %% [markdown]
r"""
Hint: Hold `y` still. Then the product is a constant times `x`.

Hint: Each factor's slope is the *other* factor.

Solution: You have met this before: it is why a weight's slope contains an activation, and a delta contains a weight.
"""

# %% [markdown]
r"""
Next comes a number that keeps a record. We write it as a *class*, which bundles some values with the functions that act on them; inside those functions, `self` is the one node in hand. A `Node` holds a value, and writes one entry on the tape as it is made: a list of pairs, *(the place of an entry that it was made from, the local slope)*. Python calls `__add__` for `+` and `__mul__` for `*`, so ordinary arithmetic on nodes fills the tape by itself.

As in lesson 06, `.function` is your function once it passes, and ours until then.
"""


# %%
class Node:
    def __init__(self, tape, value, made_from=()):
        self.tape, self.value, self.place = tape, value, len(tape)
        tape.append(list(made_from))

    def combine(self, other, rule):
        value, mine, theirs = rule(self.value, other.value)
        return Node(self.tape, value, [(self.place, mine), (other.place, theirs)])

    def __add__(self, other):
        return self.combine(other, plus)

    def __mul__(self, other):
        return self.combine(other, times_rule)

    def squashed(self):
        value, slope = squash(self.value)
        return Node(self.tape, value, [(self.place, slope)])


times_rule = bl.check("12.2", times).function

# %% [markdown]
r"""
Here is the tape for $f = x \cdot y + x$. Compare it with the table above.
"""

# %%
example = []
x, y = Node(example, 2.0), Node(example, 3.0)
f = x * y + x
print(f.value, example)

# %% [markdown]
r"""
### Exercise 12.3 · Predict

A tape records how one loss was computed from a million weights. How many backward sweeps does it take to find all million slopes?

- **a.** One.
- **b.** Two for each weight.
- **c.** One for each entry on the tape.
"""

# %%
answer = "a"  # solution

bl.check("12.3", answer)

# %% [markdown]
r"""
Hint: In the example, how many sweeps did it take to get the slopes for both $x$ and $y$?

Hint: The weights are just entries near the start of the tape.

Solution: One sweep leaves a slope beside every entry. Many inputs and one output is just the shape of a cost function, which is why reverse mode suits learning so well.
"""

# %% [markdown]
r"""
### Exercise 12.4 · A whole function

Write the backward sweep, (A1). `tape[i]` is a list of pairs `(j, local)`: entry `i` was made from the earlier entry `j`, with that local slope. Return a list with the slope of the last entry with respect to every entry.
"""


# %%
def sweep(tape):
    # solution: begin
    slopes = [0.0] * len(tape)
    slopes[-1] = 1.0
    for i in reversed(range(len(tape))):
        for j, local in tape[i]:
            slopes[j] += slopes[i] * local
    return slopes
    # solution: end


bl.check("12.4", sweep)

# %% [markdown]
r"""
Hint: Start with a list of zeros, and set the last one to 1.

Hint: Visit the entries from last to first. Each one hands a share to every `j` in its list.

Hint: A share is the entry's own slope times the local slope. An entry may get several shares, and paths add.

Solution: That `+=` is the sum in (I3), and the whole of backpropagation.
"""

# %%
backward = bl.check("12.4", sweep).function
print(np.array(backward(example)))

# %% [markdown]
r"""
Those are the slopes that we found by hand: 4 for $x$ and 2 for $y$.

## Match it to backpropagation

Now write the network of lesson 04 in nodes. Notice that we write *only the forward pass*. `np.vectorize` turns every number of an array into a node, and NumPy's `@` then calls our `+` and `*` on them.
"""


# %%
def record(net, x, y):
    tape = []
    nodes = np.vectorize(lambda value: Node(tape, value), otypes=[object])
    W = {l: nodes(net.W[l]) for l in net.W}
    a = nodes(x)
    for l in W:
        a = np.array([z.squashed() for z in a @ W[l] + nodes(net.b[l])])
    gaps = a + nodes(-y)
    loss = (gaps @ gaps) * Node(tape, 0.5)
    return loss, W


# %% [markdown]
r"""
One sweep gives a slope for every entry on the tape. We pick out those of the first layer's weights, and set them beside the result of the four equations.
"""

# %%
weights = {1: [[0.5, -1.0], [1.0, 0.5]], 2: [[1.0, -1.0], [0.5, 2.0]]}
net = bl.Network(weights, b={1: [0.0, 0.5], 2: [-0.5, 0.0]})
inputs, targets = np.array([1.0, 0.5]), np.array([1.0, 0.0])
loss, W = record(net, inputs, targets)
slopes = backward(loss.tape)

# %%
print("autograd:", np.round([slopes[w.place] for w in W[1].ravel()], 6))
dW, db = net.gradient(inputs, targets)
print("backprop:", dW[1].ravel().round(6))

# %% [markdown]
r"""
They agree, and the engine has never heard of a layer or a delta. The deltas are there all the same: they are its slopes for the entries that hold each $z$.

It is not tied to networks, either. Here it traces the slope of a formula that nobody has differentiated for it, $f(x) = \sigma(x \cdot x) \cdot x$. Check by eye that the slope is highest where the curve is steepest.
"""


# %%
def value_and_slope(value):
    x = Node([], value)
    f = (x * x).squashed() * x
    return f.value, backward(x.tape)[x.place]


grid = np.linspace(-3, 3, 121)
values, found = np.transpose([value_and_slope(value) for value in grid])
plots.lines(grid, {"f": values, "its slope, by autograd": found}, xlabel="x", ylabel="value")

# %% [markdown]
r"""
Real engines differ mainly in that each entry on the tape is a whole array. Their rule for a matrix product is (BP2) and (BP3).

## The same network in scikit-learn

scikit-learn calls our kind of network a *multi-layer perceptron*, or MLP. If it really is the same thing, then with our weights it must give our predictions. First we train one of our own.
"""

# %%
parts = bl.load("iris").split(validation=0, test=0.2, seed=0)
X, Y = parts.train.X, parts.train.Y
start = bl.Network.random([4, 8, 3], "tanh", "softmax", "cross_entropy")
ours = bl.train(start, X, Y, optimizer="adam", epochs=200).network

# %% [markdown]
r"""
One call to `partial_fit` makes scikit-learn set up its arrays. Then we overwrite them. Its `coefs_` are our `W` and its `intercepts_` are our `b`, in the very same layout.
"""

# %%
theirs = MLPClassifier(hidden_layer_sizes=[8], activation="tanh")
theirs.partial_fit(X, Y.argmax(axis=1), classes=[0, 1, 2])
theirs.coefs_, theirs.intercepts_ = list(ours.W.values()), list(ours.b.values())
np.allclose(theirs.predict_proba(parts.test.X), ours.predict(parts.test.X))

# %% [markdown]
r"""
## The same network in PyTorch

The course does not need PyTorch, so this block is only for reading. If you have it installed, paste the block into a cell, and it will print `True`.

```python
import torch

model = torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.Tanh(), torch.nn.Linear(8, 3)).double()
for l, layer in {1: model[0], 2: model[2]}.items():
    layer.weight.data = torch.tensor(ours.W[l].T)  # PyTorch keeps (outputs, inputs)
    layer.bias.data = torch.tensor(ours.b[l])

cost = torch.nn.functional.cross_entropy(model(torch.tensor(X)), torch.tensor(Y))
cost.backward()  # the sweep
print(np.allclose(model[0].weight.grad.T, ours.gradient(X, Y)[0][1]))
```

A *tensor* is an array that keeps a tape, `Linear` is (F1), and `Sequential` chains layers together. `.double()` asks for the same precision as NumPy, `.data` holds a tensor's numbers, and `.grad` holds its slopes after the sweep.

You can now explain two things that puzzle most newcomers. The model has no softmax, because `cross_entropy` takes the sums $z$, so that it can use (S3) directly. And a PyTorch training loop must call `zero_grad()` at every step, because `backward` *adds* its slopes to whatever is already there, like the `+=` in your sweep.

## Recap

- A tape records each operation with its local slopes.
- One backward sweep gives the slope of the result with respect to everything.
- Backpropagation is that sweep, written out for layers. The big libraries do the same.

There is one dataset left to try: yours.

**Next:** [13 · Your own data](13_your_own_data.ipynb)
"""
