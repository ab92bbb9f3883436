# %% [markdown]
r"""
# 07 · Training

**You have the gradient. What is the quickest way down?**

In this lesson your own code trains a network. Then you will see what more hidden units do, and compare four ways of using a gradient: on the full batch, on a few rows at a time, with momentum, and with Adam. *About 45 minutes.*

## Your code trains a network

We return to the two species of iris: 100 flowers, four centred measurements each, and targets of $(1, 0)$ or $(0, 1)$. Targets like these, with a 1 in the right class's column and 0 elsewhere, are called *one-hot*.
"""

# %%
import numpy as np

import backprop_lab as bl
from backprop_lab import plots

# %%
flowers = bl.load("iris").features.to_numpy()[:100]
X, Y = flowers - flowers.mean(axis=0), np.repeat([[1, 0], [0, 1]], 50, axis=0)
print(X.shape, Y.shape)

# %% [markdown]
r"""
### Exercise 7.1 · A whole function

Write backpropagation, (BP1) to (BP4), for a sigmoid network of any depth, and return the dicts `dW, db`. `z, a = net.forward(X)` gives the forward pass. You did this in Exercise 5.6: try it from memory, or paste it in and add the fourth argument. Ignore `l2`, which is 0 here.
"""


# %%
def my_gradient(net, X, Y, l2):
    # solution: begin
    z, a = net.forward(X)
    L = len(net.W)
    delta = (a[L] - Y) * a[L] * (1 - a[L])
    dW, db = {}, {}
    for l in range(L, 0, -1):
        dW[l] = a[l - 1].T @ delta / len(X)
        db[l] = delta.mean(axis=0)
        if l > 1:
            delta = (delta @ net.W[l].T) * a[l - 1] * (1 - a[l - 1])
    return dW, db
    # solution: end


bl.check("7.1", my_gradient)

# %% [markdown]
r"""
Hint: Go forwards, then start the deltas at the last layer with (BP1).

Hint: Count down through the layers. At each, use (BP3) and (BP4), and then (BP2) to reach the layer below.

Solution: This version keeps only one delta at a time. Keeping them all in a dict is just as good.
"""

# %% [markdown]
r"""
`bl.train` is the loop from lesson 03: get the gradient, step against it, and repeat. Hand it your function, and every step that it takes comes from your code. It returns a *run*, with the trained `network` and the cost after each epoch.
"""

# %%
mine = my_gradient if bl.check("7.1", my_gradient) else None
print(
    "Training with YOUR gradient." if mine else "Using the package's gradient until yours passes."
)
start = bl.Network.random([4, 3, 2], seed=0)
run = bl.train(start, X, Y, optimizer="gd", learning_rate=1.0, epochs=100, gradient=mine)
plots.costs(run)

# %% [markdown]
r"""
A cost is hard to picture, so let us also count. The network's answer is its larger output, which `argmax` finds, and its *accuracy* is the share of answers that are right.
"""

# %%
for name, net in {"before": start, "after": run.network}.items():
    right = net.predict(X).argmax(axis=1) == Y.argmax(axis=1)
    print(f"{name:6} accuracy {right.mean():4.0%}   mean gap {abs(net.predict(X) - Y).mean():.2f}")

# %% [markdown]
r"""
Every flower is right. No one told the network what a petal is. It got there by nothing but the four equations.

## More hidden units
"""

# %% [markdown]
r"""
### Exercise 7.2 · Predict

You train sigmoid networks with 3, 16 and 64 hidden units to tell two species of iris apart. Each gets 100 epochs of gradient descent, at the same learning rate. Which ends with the lowest cost?

- **a.** The one with 3 units, as it has the fewest weights to set.
- **b.** They all end about the same.
- **c.** The one with 64 units.
"""

# %%
answer = "c"  # solution

bl.check("7.2", answer)

# %% [markdown]
r"""
Hint: Weights are not set one after another. They all move in every step.

Hint: An output's sum has one term for each hidden unit. How far does it move if each term moves a little the right way?

Solution: With more hidden units, more weights push each output the right way in every step. Each step takes more arithmetic, though.
"""

# %% tags=["spoiler"]
widths = {}
for hidden in (3, 16, 64):
    net = bl.Network.random([4, hidden, 2], seed=0)
    widths[f"{hidden} hidden units"] = bl.train(net, X, Y, learning_rate=1.0, gradient=mine)
plots.costs(widths)

# %% [markdown]
r"""
The widest network is lowest after 100 epochs, though all three get every flower right. These two species are easy to tell apart.

For a harder test, we bring in the third species, which overlaps the second. `split` holds back some validation flowers and makes the one-hot targets. It also *standardises* each feature: it subtracts the mean and divides by the spread (the standard deviation), so that all are about size 1.
"""

# %%
parts = bl.load("iris").split(validation=0.2, test=0, seed=0)
X3, Y3 = parts.train.X, parts.train.Y
fresh = bl.Network.random([4, 16, 3], seed=0)
parts

# %% [markdown]
r"""
## A few rows at a time

So far, every step has looked at every row. That is *full-batch* gradient descent. But the gradient is a mean over rows, and a mean can be estimated from a sample, as in an opinion poll. Pick a *batch* of $B$ rows at random, and for any parameter $w$:

$$
\frac{\partial C}{\partial w} \approx \frac{1}{B} \sum_{r \text{ in the batch}} \frac{\partial \ell_r}{\partial w} \tag{T1}
$$

The estimate is noisy, but it is right on average, and it is cheap. In each epoch we shuffle the rows, deal them into batches, and take one step for each batch. This is *stochastic* (that is, random) gradient descent. A batch of more than one row is often called a *mini-batch*.
"""

# %%
sizes = {"full batch (120 rows)": None, "batches of 10": 10, "one row at a time": 1}
batches = {
    name: bl.train(fresh, X3, Y3, learning_rate=1.0, epochs=60, batch_size=size)
    for name, size in sizes.items()
}
plots.costs(batches)

# %% [markdown]
r"""
For the same number of passes through the data, small batches get much further, because they take many more steps. The price is noise: one row at a time, the cost jumps about, as each flower drags the weights its own way. Computers are also far quicker at one large matrix product than at many tiny ones, so batches of tens or hundreds are the usual compromise.
"""

# %% [markdown]
r"""
### Exercise 7.3 · Pencil

You train on 120 rows for 20 epochs, in batches of 32. The rows left over at the end of each epoch make one smaller batch. How many steps are taken in all?
"""

# %%
answer = 80  # solution

bl.check("7.3", answer)

# %% [markdown]
r"""
Hint: There is one step for each batch. How many batches are in one epoch?

Hint: Three full batches use 96 rows, and some are left over.

Solution: Each epoch has batches of 32, 32, 32 and 24. That is 4 steps, so 20 epochs take 80.
"""

# %% [markdown]
r"""
## Momentum

Remember the long, narrow valley of lesson 02. Its steep walls limit the learning rate, and then progress along its gentle floor is slow. A heavy ball would do better, because it gathers speed.

Write $\theta$ (theta) for the list of all the parameters, and $\nabla C$ for the gradient, the list of their slopes. Give the ball a *velocity* $v$, which starts at zero. At each step it keeps 90% of its velocity and gets a push downhill:

$$
v \leftarrow 0.9 \, v - \eta \nabla C, \qquad \theta \leftarrow \theta + v \tag{T2}
$$

If each push is 1, the speeds are 1, 1.9, 2.71, and so on up towards 10. So pushes that agree build up to ten times the plain step, while pushes that alternate, from wall to wall, mostly cancel.
"""

# %% [markdown]
r"""
### Exercise 7.4 · Two lines

Write one step of momentum (T2). Make new arrays, rather than changing the ones that you are given.
"""


# %%
def momentum_step(theta, velocity, gradient, rate):
    new_velocity = 0.9 * velocity - rate * gradient  # solution
    new_theta = theta + new_velocity  # solution
    return new_theta, new_velocity


bl.check("7.4", momentum_step)

# %% [markdown]
r"""
Hint: The two lines are the two halves of (T2), in order.

Hint: The second line uses the velocity that the first has just made.

Solution: The minus sign is already in the velocity, so we add it.
"""

# %% [markdown]
r"""
## Adam

Some weights have steep slopes and others gentle ones, so no single learning rate suits them all. *Adam* gives each its own. For each parameter $w$, it keeps a running average $m$ of the slope, much like momentum, and a running average $q$ of the slope's square. Both start at zero:

$$
m \leftarrow 0.9 \, m + 0.1 \times \text{slope}, \qquad q \leftarrow 0.999 \, q + 0.001 \times \text{slope}^2
$$

Starting at zero makes the early averages too small. After one step, $m$ is only a tenth of the slope. So at step $t$ we divide by the share that has been filled in so far: $\hat m = m / (1 - 0.9^t)$ and $\hat q = q / (1 - 0.999^t)$. Then

$$
w \leftarrow w - \eta \, \frac{\hat m}{\sqrt{\hat q} + 10^{-8}} \tag{T3}
$$

The fraction is the average slope divided by its typical size, and the $10^{-8}$ only prevents a division by zero. Try a first step with a slope of 100. Then $m = 10$ and $q = 10$, which are corrected to 100 and 10,000, and the fraction is $100 / 100 = 1$. With a slope of 0.001, it is 1 again. So a parameter with a steady slope moves by about $\eta$ in each step, however steep that slope is. That is why Adam needs a smaller rate, and why one rate suits so many problems.

Rules like these, which turn gradients into steps, are called *optimisers*. Here they race on the full batch.
"""

# %%
rates = {"gd": 1.0, "momentum": 1.0, "adam": 0.05}
race = {name: bl.train(fresh, X3, Y3, name, rate, epochs=300) for name, rate in rates.items()}
plots.costs(race)

# %% [markdown]
r"""
Both leave plain gradient descent far behind, using just as many gradients.

## Your turn at the controls

This is Adam on the three species. The grid on the left is a *confusion matrix*: it counts the validation flowers by their real species and by the network's answer, so the right answers lie along its diagonal.

Leave λ at 0. How few hidden units can you get away with? How small a learning rate still arrives within 300 epochs? What does the cost curve look like when the rate is too large?
"""

# %%
bl.explore_training(
    parts, hidden_size=16, learning_rate=0.05, hidden="sigmoid", loss="squared_error"
)

# %% [markdown]
r"""
## Recap

- Training is a loop around the gradient, and your gradient can drive it.
- Small batches take more, noisier steps in each epoch.
- Momentum builds up speed along a valley. Adam also gives each parameter a step size of its own.

All of these feel only the slope, and need you to choose a learning rate. What if we could feel how the ground *bends*?

**Next:** [08 · BFGS](08_bfgs.ipynb)
"""
