# %% [markdown]
r"""
# 11 · Going deeper

**If one hidden layer is good, why are eight so often worse?**

In this lesson you will read handwritten digits. You will derive the delta for a choice among many classes, watch the gradient vanish as a network grows deeper, and mend it with a new activation and better starting weights. *About 50 minutes.*

## Ten classes

Each of these 1,797 digits is a picture of 8 by 8 pixels. Laid out in a row, the pixels are 64 inputs. The targets are one-hot, with ten columns.
"""

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression

import backprop_lab as bl
from backprop_lab import plots
from backprop_lab.activations import relu, softmax

# %%
digits = bl.load("digits")
parts = digits.split(validation=0.2, test=0.2, seed=0)
X, Y = parts.train.X, parts.train.Y
plots.digits(digits.features.to_numpy()[:10], titles=[str(d) for d in digits.target[:10]])

# %% [markdown]
r"""
## Softmax and its delta

Ten separate sigmoids could claim that a picture is 90% a three *and* 90% an eight. We want ten probabilities that add up to 1. So we make every output's sum positive with an exponential, and divide by the total. This is the **softmax**:

$$
a_k = \frac{e^{z_k}}{\sum_m e^{z_m}} \tag{S1}
$$

For the sums $(2, 1, 0)$, the exponentials are 7.39, 2.72 and 1, which total 11.11. Adding the same number to every sum multiplies the top and the bottom alike, so it changes nothing.
"""

# %%
softmax(np.array([[2.0, 1.0, 0.0], [102.0, 101.0, 100.0]])).round(3)

# %% [markdown]
r"""
The loss is again the surprise, minus the log of the probability given to the right class. The one-hot target picks that class out of a sum:

$$
\ell = -\sum_k y_k \ln a_k \tag{S2}
$$

The delta needs care. Every $z$ appears in the total below the line, so nudging one $z$ moves *every* output, and all those paths add. We can sidestep most of the work by taking the log of (S1) first:

$$
\ln a_k = z_k - \ln \sum_m e^{z_m}
$$

Put that into (S2). The second part is the same for every $k$, and the $y_k$ add up to 1, so it appears just once:

$$
\ell = -\sum_k y_k z_k + \ln \sum_m e^{z_m}
$$

Now differentiate by one particular $z_k$. The first sum gives $-y_k$. By the chain rule, the log gives one over the total, times the total's own slope, $e^{z_k}$. But that fraction is (S1):

$$
\delta_k = -y_k + \frac{e^{z_k}}{\sum_m e^{z_m}} = a_k - y_k \tag{S3}
$$

It is the plain gap, just as in (CE2). If the first class in our example is the right one, the deltas are $(-0.335, 0.245, 0.090)$: push that one up, and push the others down, each by as much as it was believed.
"""

# %% [markdown]
r"""
### Exercise 11.1 · Pencil

A softmax layer with the cross-entropy loss gives three classes the probabilities 0.6, 0.3 and 0.1. The second class is the right one. What is the second output's delta?
"""

# %%
answer = -0.7  # solution

bl.check("11.1", answer)

# %% [markdown]
r"""
Hint: Write down the one-hot target first.

Hint: It is $(0, 1, 0)$. Now use (S3).

Solution: $0.3 - 1 = -0.7$. The other two deltas are 0.6 and 0.1, so the three add up to zero, as they always do.
"""

# %% [markdown]
r"""
### Exercise 11.2 · Two lines

Write the softmax (S1) of each row of `z`. It must survive sums as large as ±1000, where `np.exp` overflows or vanishes. `z.max(axis=1, keepdims=True)` gives each row's largest entry as a column, and `sum` takes the same arguments.
"""


# %%
def my_softmax(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))  # solution
    return e / e.sum(axis=1, keepdims=True)  # solution


bl.check("11.2", my_softmax)

# %% [markdown]
r"""
Hint: Shifting a whole row changes nothing. Which shift makes its largest entry 0?

Hint: Take the exponential of the shifted rows, and then divide each row by its own sum.

Solution: After the shift, the largest exponential is exactly 1, so the total can be neither infinite nor zero.
"""

# %% [markdown]
r"""
## The gradient vanishes

In a deep network, each layer can build on the one before: strokes from pixels, and shapes from strokes. The four equations work at any depth, so let us stack up eight hidden layers of 32 sigmoids.
"""

# %% [markdown]
r"""
### Exercise 11.3 · Predict

A new network has eight hidden layers of sigmoids, with weights of the usual size. How does the gradient of the first layer's weights compare with that of the last layer's?

- **a.** It is about the same size.
- **b.** It is about four times smaller.
- **c.** It is many thousands of times smaller.
"""

# %%
answer = "c"  # solution

bl.check("11.3", answer)

# %% [markdown]
r"""
Hint: To reach layer 1, the deltas go through (BP2) eight times.

Hint: Each time, they are multiplied by a sigmoid's slope. How large can that be?

Solution: The slope is ¼ at most, and $4^8$ is 65,536.
"""


# %% tags=["spoiler"]
def deep(hidden, scale=1.0, seed=0):
    sizes = [64] + [32] * 8 + [10]
    return bl.Network.random(sizes, hidden, "softmax", "cross_entropy", scale=scale, seed=seed)


plots.layer_gradients({"sigmoid": deep("sigmoid")}, X, Y)

# %% [markdown]
r"""
Each dot is the typical size of one layer's slopes: their root mean square, or RMS. The axis is logarithmic, so this straight line means that the gradient shrinks by the same factor at every layer. To see why, picture a chain with one unit in each layer, and apply (BP2) over and over:

$$
\delta^1 = \delta^L \times w^L g'(z^{L-1}) \times \dots \times w^3 g'(z^2) \times w^2 g'(z^1) \tag{D1}
$$

Each layer brings one factor, a weight times a slope. If the factors are below 1, the product **vanishes**, and the early layers barely learn. If they are above 1, it **explodes**. We need to keep both the slopes and the weights near 1 in their effect.

## First mend the slope

The *rectified linear unit*, or **ReLU**, is $g(z) = \max(z, 0)$. It passes positive sums unchanged, and blocks the rest. Its slope is exactly 1 when it is on, and 0 when it is off.
"""

# %%
sums = np.linspace(-2, 2, 401)
plots.lines(sums, {"ReLU": relu(sums), "its slope": 1.0 * (sums > 0)}, xlabel="z", ylabel="value")

# %% [markdown]
r"""
So a delta passes through a unit that is on without shrinking at all. There are two catches. A unit that is off for every example gets no delta and stops learning, and is called *dead*. And at the kink, $z = 0$, there is no one slope, so a central difference that straddles it can fail correct code. `check_gradient` steers clear of kinks for you.

## Then mend the weights

A unit with $N$ inputs adds up $N$ terms, each an input times a random weight. Terms with random signs partly cancel. Try two terms, each $+1$ or $-1$. The four possible sums are 2, 0, 0 and $-2$, and the mean of their squares is 2: one for each term. That is the general rule. It is the *mean squares* that add:

$$
\text{mean square of } z = N \times \text{mean square of } w \times \text{mean square of } a
$$

To keep the signal the same size from layer to layer, the weights' mean square should be $1/N$. ReLU then sets half the values to zero, which halves their mean square, so for ReLU we double it. The spread of the starting weights is the square root of that:

$$
\text{spread} = \sqrt{1/N} \quad \text{for sigmoid and tanh}, \qquad \sqrt{2/N} \quad \text{for ReLU} \tag{D2}
$$

With 32 inputs to a ReLU, that is 0.25. The deltas return through the same weights, so in layers of equal width they keep their size too. `Network.random` has been doing this all along, and `scale` multiplies its choice.
"""

# %%
nets = {f"ReLU, scale {scale}": deep("relu", scale) for scale in (3, 1, 0.3)}
nets["sigmoid, scale 1"] = deep("sigmoid")
plots.layer_gradients(nets, X, Y)

# %% [markdown]
r"""
With ReLU, every layer gets about the same gradient. But weights only three times too large or too small move it by a factor of thousands, because the error is multiplied in at every layer. Why are those lines level, and not tilted? A slope is an activation times a delta. The activations pick up the error on the way forwards, and the deltas on the way back, so every layer gets the whole of it.

Now see what that means for training. A cost of $\ln 10 = 2.3$ is what you get by giving every digit an equal chance.
"""

# %%
runs = {
    name: bl.train(net, X, Y, "gd", 0.02, epochs=15, batch_size=32) for name, net in nets.items()
}
print("Diverged:", [name for name, run in runs.items() if run.diverged])
plots.costs({name: run for name, run in runs.items() if not run.diverged})

# %% [markdown]
r"""
One network blows up, and two sit at 2.3, their curves on top of each other. Only ReLU at the right scale learns.

Explore it yourself. With sigmoids, at what depth does learning stall? Can a larger scale rescue them? With ReLU, see how the range of scales that work narrows as the network deepens.
"""

# %%
bl.explore_depth(parts)

# %% [markdown]
r"""
### Exercise 11.4 · A whole function

Return `dW, db` for a network of any depth with **ReLU** hidden units, a **softmax** output and the cross-entropy loss, using (S3). `z, a = net.forward(X)` gives the forward pass. Ignore `l2`.
"""


# %%
def deep_gradient(net, X, Y, l2):
    # solution: begin
    z, a = net.forward(X)
    L = len(net.W)
    delta = {L: a[L] - Y}
    for l in range(L - 1, 0, -1):
        delta[l] = (delta[l + 1] @ net.W[l + 1].T) * (z[l] > 0)
    dW = {l: a[l - 1].T @ delta[l] / len(X) for l in delta}
    return dW, {l: delta[l].mean(axis=0) for l in delta}
    # solution: end


bl.check("11.4", deep_gradient)

# %% [markdown]
r"""
Hint: It is Exercise 10.3 again, with one factor changed.

Hint: `z[l] > 0` is True where a unit is on, and True counts as 1 in a product.

Solution: Against Exercise 10.3, only the slope has changed. Softmax and sigmoid outputs have the same delta.
"""

# %% [markdown]
r"""
## Read the digits

Depth pays on large images and on text. These tiny pictures do not need it. One hidden layer of 128 ReLUs, a light L2 penalty and Adam on small batches will do. We fix those settings and tune nothing here, so we need no validation rows, and we score on five different stratified splits.
"""


# %%
def reader(parts):
    net = bl.Network.random([64, 128, 10], "relu", "softmax", "cross_entropy")
    rows = parts.train.X, parts.train.Y
    return bl.train(net, *rows, "adam", 0.003, l2=1e-3, epochs=30, batch_size=64).network


# %%
splits = [digits.split(validation=0, test=0.2, seed=seed) for seed in range(5)]
answers = [p.decode(reader(p).predict(p.test.X)) for p in splits]
accuracy = np.mean([said == p.test.target for p, said in zip(splits, answers)])
print(f"network:             {accuracy:.1%}")

# %% [markdown]
r"""
As always, we want a baseline: logistic regression, which for ten classes is a softmax with no hidden layer.
"""

# %%
linear = [LogisticRegression(max_iter=1000).fit(p.train.X, p.train.target) for p in splits]
baseline = np.mean([model.score(p.test.X, p.test.target) for model, p in zip(linear, splits)])
print(f"logistic regression: {baseline:.0%}")

# %% [markdown]
r"""
This time the hidden layer pays: it makes about half as many errors. Here is every digit that it got wrong, in any of the five tests. Would you have read them all correctly?
"""

# %%
misread = {}
for p, guesses in zip(splits, answers):
    for (row, real), said in zip(p.test.target.items(), guesses):
        if said != real:
            misread[row] = f"{real} read as {said}"
plots.digits(digits.features.loc[list(misread)].to_numpy(), titles=list(misread.values()))

# %% [markdown]
r"""
## Recap

- Softmax turns sums into probabilities. With cross-entropy, its delta is $a - y$.
- A deep delta is a long product, so it tends to vanish or explode.
- ReLU keeps the slopes at 1, and well-scaled starting weights keep the rest near 1.

Every new loss and activation has sent us back to pencil and paper. Could the computer do the deriving too?

**Next:** [12 · From backprop to autograd](12_autograd.ipynb)
"""
