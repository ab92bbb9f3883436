# %% [markdown]
r"""
# 10 · The bank campaign

**A bank is about to telephone thousands of customers. Whom should it call first?**

Real data lays traps that the flowers never did. In this lesson you will explore a real table, build a network that never says yes, and mend it. On the way you will meet baselines, the cross-entropy loss, thresholds, and a leak. *About 60 minutes.*

## Look before you train

A Portuguese bank rang 4,521 customers to offer them a savings account, a *term deposit*. The target, `y`, says who subscribed.
"""

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

import backprop_lab as bl
from backprop_lab import plots

# %%
bank = bl.load("bank")
bank

# %% [markdown]
r"""
`bank.features` is a *DataFrame*, a table from the pandas library. Its `describe` method sums up the number columns. The rows 25%, 50% and 75% give the values below which those shares of the customers fall.
"""

# %%
print(bank.features.describe().round(1).to_string())

# %% [markdown]
r"""
`duration` is the length of the call in seconds, `campaign` counts the calls in this campaign, and `previous` those before it. `pdays` is the number of days since an earlier campaign's call, and for 82% of the customers it is $-1$. That is not a number of days at all, but a code for "never". Only looking would have told you.

For the text columns, we count. Here are the four commonest values of each, side by side. (`poutcome` is how the previous campaign went.)
"""

# %%
table = bank.features.join(bank.target)
columns = ["job", "marital", "education", "contact", "poutcome", "y"]
counts = [table[column].value_counts().head(4).reset_index().astype(str) for column in columns]
print(pd.concat(counts, axis=1).fillna("").to_string(index=False))

# %% [markdown]
r"""
### Exercise 10.1 · Pencil

Of 4,521 customers, 4,000 said no and 521 said yes. What is the accuracy, as a percentage, of a rule that ignores the customer and always answers "no"?
"""

# %%
answer = 88.5  # solution

bl.check("10.1", answer)

# %% [markdown]
r"""
Hint: For which customers is the rule right?

Hint: Divide their number by 4,521, and multiply by 100.

Solution: 4,000 out of 4,521 is 88.5%. So "88% accurate" would sound impressive here, and mean nothing.
"""

# %% [markdown]
r"""
A simple rule like that, which any model must beat to be worth having, is a **baseline**.

## A first attempt

Let us do the obvious thing: take five number columns, and use a small sigmoid network without biases, like the one that did so well on the irises in lesson 06. `split` shuffles the rows, in case the table is sorted, and keeps the share of subscribers the same in each part, which is called *stratifying*. `Y` is 1 for yes.
"""

# %%
five = bank.select(["age", "duration", "campaign", "pdays", "previous"])
parts = five.split(validation=0.2, test=0.2, seed=0)
X, Y, X_val, Y_val = parts.train.X, parts.train.Y, parts.validation.X, parts.validation.Y
start = bl.Network.random([5, 3, 1], bias=False, scale=0.3, seed=0)  # scale: smaller weights

# %% [markdown]
r"""
We train it briefly, and then for twenty times as long. Each time we print the cost on the training rows and on the validation rows, and count the customers for whom it says "yes", meaning an output above 0.5.
"""

# %%
everyone = parts.encode(five.features)
for epochs in (100, 2000):
    first = bl.train(start, X, Y, learning_rate=10, epochs=epochs).network
    costs = f"{first.cost(X, Y):.3f} and {first.cost(X_val, Y_val):.3f}"
    print(f"{epochs:4} epochs: costs {costs}, says yes to {(first.predict(everyone) > 0.5).sum()}")

# %% [markdown]
r"""
The two costs are alike, and long training does not part them, so this is not overfitting. It has even learned something: the best constant guess would cost 0.051. But of 4,521 customers, it **says yes to none**, so its answers are exactly those of the baseline. Its output weights show why.
"""

# %%
first.W[2].round(1).ravel()

# %% [markdown]
r"""
Most customers say no, so the output's $z$ must be well below zero on average. That is a job for a bias, and there is none. So the network makes do by turning all three output weights negative. But sigmoid activations are always positive, so now $z$ is negative for *everyone*, and the output can never pass 0.5. We tried 20 different starts, and they all end like this.

So the first repair is to give it biases, and change nothing else.
"""

# %%
start_with_biases = bl.Network.random([5, 3, 1], scale=0.3, seed=0)
biased = bl.train(start_with_biases, X, Y, learning_rate=10, epochs=2000).network
print("says yes to", (biased.predict(everyone) > 0.5).sum())

# %% [markdown]
r"""
It has found its voice. The second repair is for a separate fault: squared error is slow to learn from bad mistakes.

## A loss for yes and no

Read the output $a$ as the *probability* of a yes. Squared error is a poor judge of probabilities. If the network says 0.01 and the customer subscribes, the delta (I1) is $-0.99 \times 0.0099$, about $-0.01$. The unit is as wrong as it can be, but it is saturated, so it hardly learns.

Instead, charge it for its *surprise*: minus the logarithm of the probability that it gave to what really happened. That is $-\ln a$ for a yes, and $-\ln(1 - a)$ for a no. Since $y$ is 1 or 0, one formula covers both. It is the **cross-entropy**, whose mean is also called the *log loss*:

$$
\ell = -y \ln a - (1 - y) \ln (1 - a) \tag{CE1}
$$

For a customer who subscribes, saying 0.9 costs 0.11, saying 0.5 costs 0.69, and saying 0.01 costs 4.6. Now for its delta. The slope of $\ln a$ is $1/a$, so the first link of the chain is

$$
\frac{\partial \ell}{\partial a} = -\frac{y}{a} + \frac{1 - y}{1 - a} = \frac{-y(1 - a) + (1 - y) a}{a(1 - a)} = \frac{a - y}{a(1 - a)}
$$

The second link is the sigmoid's slope, $a(1 - a)$, which is exactly what stands below the line. It cancels:

$$
\delta^L = a^L - Y \tag{CE2}
$$

The delta is simply the gap. This replaces (BP1), and the other three equations stay as they are. To see the difference, we race two copies of one unit that says 0.01 when it should say 1, at the same learning rate.
"""

# %%
outputs = {}
for loss in ("cross_entropy", "squared_error"):
    unit = bl.Network({1: [[-4.6]]}, loss=loss)
    runs = [bl.train(unit, [1], [1], learning_rate=1, epochs=steps) for steps in range(0, 161, 2)]
    outputs[loss.replace("_", " ")] = [run.network.predict([1]).item() for run in runs]
plots.lines(range(0, 161, 2), outputs, xlabel="step", ylabel="output (the target is 1)")

# %% [markdown]
r"""
With squared error the unit sits there, confidently wrong, for about a hundred steps. With cross-entropy it has changed its mind within ten.
"""

# %% [markdown]
r"""
### Exercise 10.2 · One line

Return the mean cross-entropy (CE1) of the flat arrays `a` and `y`. `np.log` is the natural logarithm.
"""


# %%
def cross_entropy(a, y):
    return np.mean(-y * np.log(a) - (1 - y) * np.log(1 - a))  # solution


bl.check("10.2", cross_entropy)

# %% [markdown]
r"""
Hint: Copy (CE1) for the whole arrays, and then take `np.mean`.

Hint: The result should be positive. Check both minus signs.

Solution: For each row, one of the two terms is multiplied by zero.
"""

# %% [markdown]
r"""
### Exercise 10.3 · Two lines

This is backpropagation with its two delta lines missing. Fill them in for **tanh** hidden units, sigmoid outputs and the **cross-entropy** loss, using (CE2) and (BP2). The slope of tanh is $1 - a \cdot a$.
"""


# %%
def cross_entropy_gradient(net, X, Y, l2):
    z, a = net.forward(X)
    L, delta = len(net.W), {}
    delta[L] = a[L] - Y  # solution
    for l in range(L - 1, 0, -1):
        delta[l] = (delta[l + 1] @ net.W[l + 1].T) * (1 - a[l] ** 2)  # solution
    dW = {l: a[l - 1].T @ delta[l] / len(X) for l in delta}
    return dW, {l: delta[l].mean(axis=0) for l in delta}


bl.check("10.3", cross_entropy_gradient)

# %% [markdown]
r"""
Hint: Start from the same two lines for sigmoids and squared error, (BP1) and (BP2).

Hint: The output's delta loses a factor, and the hidden layers get a different slope.

Solution: A new loss changes only the first delta. A new activation changes only the slope.
"""

# %% [markdown]
r"""
## Rank the customers

With only one customer in nine subscribing, few will ever be more likely than not to say yes. But the bank does not need certainty. It needs a list, with the best prospects at the top. So choose a *threshold*, and call everyone whose probability reaches it.

A high threshold makes few calls, and a low one makes many. The **ROC curve** shows every threshold at once: it plots the share of subscribers that you call (the *true positive rate*) against the share of non-subscribers that you call (the *false positive rate*). Calling at random gives the diagonal.

The area under the curve, the **AUC**, is the chance that a random subscriber is ranked above a random non-subscriber. It is 0.5 for guessing, and 1 for a perfect list. Here is the network with both repairs, with its confusion matrix at a threshold of 0.5.
"""

# %%
repaired = bl.Network.random([5, 3, 1], loss="cross_entropy", seed=0)
mended = bl.train(repaired, X, Y, optimizer="adam", learning_rate=0.05, epochs=300).network
plots.threshold(mended.predict(X_val), Y_val, threshold=0.5)

# %% [markdown]
r"""
Add up the diagonal, and its accuracy is no better than always saying no. Yet an AUC above 0.8 means a very useful list. (Even our first, silent network ranks the customers nearly as well.) When one answer is rare, accuracy is the wrong measure. So, is it time to tell the bank?

## Too good to be true

When a result is good, ask where it comes from. We can rank the customers by each column alone, with no network at all.
"""

# %%
for column in five.features:
    print(f"{column:9} AUC {roc_auc_score(bank.target == 'yes', five.features[column]):.2f}")

# %% [markdown]
r"""
An AUC below 0.5 just ranks backwards: more calls go with fewer subscriptions. But `duration` alone does about as well as the network. Of course it does: people who sign up stay on the line. But **the length of a call is known only after the call**, and we are deciding whom to call.

This is a **leak**: information in the table that will not be there when the prediction is needed. No test set can warn you of it, because the test rows have the column too. Only thinking about the data can.

So we drop `duration`, and bring in all the other columns. (A strict analyst would question `campaign`, `day` and `month` too, since they describe the last call. We keep them, as things that the bank knows when it picks up the phone.) `split` turns each text column into one-hot inputs, one for each of its values. Then we try a bigger network, with and without L2.
"""

# %%
honest = bank.drop("duration")
wide = honest.split(validation=0.2, test=0.2, seed=0)
held_out = wide.validation.X, wide.validation.Y
big = bl.Network.random([len(wide.columns), 32, 1], hidden="tanh", loss="cross_entropy", seed=0)

# %%
curves = {}
for l2 in (0, 0.01):
    run = bl.train(
        big, wide.train.X, wide.train.Y, "adam", 0.01, l2, epochs=300, validation=held_out
    )
    curves[f"training, λ = {l2}"] = run.train_cost
    curves[f"validation, λ = {l2}"] = run.validation_cost
plots.lines(range(301), curves, xlabel="epoch", ylabel="log loss")

# %% [markdown]
r"""
Now *that* is overfitting. With $\lambda = 0$ the validation loss ends above 0.357, which is what you would score by giving every customer the same probability, 0.115. With $\lambda = 0.01$, both curves settle just above 0.3.

## Where to draw the line

Two numbers describe a threshold. *Precision* is the share of your calls that end in a subscription. *Recall* is the share of all the subscribers that you call.
"""

# %% [markdown]
r"""
### Exercise 10.4 · Predict

You call every customer whose probability reaches a threshold. You lower the threshold from 0.5 to 0.1. What happens?

- **a.** Recall rises, and precision falls.
- **b.** Recall falls, and precision rises.
- **c.** Both rise.
"""

# %%
answer = "a"  # solution

bl.check("10.4", answer)

# %% [markdown]
r"""
Hint: A lower threshold only ever adds people to the list.

Hint: Are the people that it adds better or worse prospects than those already there?

Solution: You reach more of the subscribers, but the extra calls go to poorer prospects.
"""

# %%
bl.explore_threshold(wide)

# %% [markdown]
r"""
The threshold slider trains nothing: it only moves you along the curve. The λ slider changes the curve itself. Take it to 0, and watch the curve sag.

The right threshold is a business decision. If a call costs 1 and a subscription earns 10, then it pays to call anyone whose probability is above 0.1.
"""

# %% [markdown]
r"""
### Exercise 10.5 · A whole function

`p` holds each customer's probability, and `y` is 1 for those who subscribed and 0 for the rest. You call everyone whose probability is at least `threshold`. Return the precision (subscribers called, over calls made) and the recall (subscribers called, over all subscribers).
"""


# %%
def precision_and_recall(p, y, threshold):
    # solution: begin
    called = p >= threshold
    found = y[called].sum()
    return found / called.sum(), found / y.sum()
    # solution: end


bl.check("10.5", precision_and_recall)

# %% [markdown]
r"""
Hint: `p >= threshold` is an array of True and False, and its sum counts the Trues.

Hint: Both fractions have the same top: the number of subscribers among those called.

Solution: The same count, divided by two different totals.
"""

# %% [markdown]
r"""
## An honest score

To finish, we do it all by the book. The validation rows choose λ, and the test rows give the score. We compare with two baselines: a constant, and *logistic regression*, which is one sigmoid unit with no hidden layer.
"""


# %%
def tuned(parts):
    net = bl.Network.random([len(parts.columns), 16, 1], hidden="tanh", loss="cross_entropy")
    X, Y = parts.train.X, parts.train.Y
    nets = [
        bl.train(net, X, Y, "adam", 0.03, l2, epochs=150).network for l2 in (0.001, 0.003, 0.01)
    ]
    costs = [net.cost(parts.validation.X, parts.validation.Y) for net in nets]
    return nets[np.argmin(costs)]


# %%
def final_scores(parts):
    linear = LogisticRegression(max_iter=1000).fit(parts.train.X, parts.train.Y.ravel())
    X, y = parts.test.X, parts.test.Y.ravel()
    constant = np.full(len(y), parts.train.Y.mean())
    guesses = [constant, linear.predict_proba(X)[:, 1], tuned(parts).predict(X).ravel()]
    return [[roc_auc_score(y, p), log_loss(y, p)] for p in guesses]


# %% [markdown]
r"""
One test set holds only about a hundred subscribers, so its score is noisy. We repeat everything on five different splits, and take the mean.
"""

# %%
scores = np.mean([final_scores(honest.split(seed=seed)) for seed in range(5)], axis=0)
for name, (auc, loss) in zip(["constant", "logistic regression", "network"], scores):
    print(f"{name:20} AUC {auc:.2f}   log loss {loss:.3f}")

# %% [markdown]
r"""
The network is far better than the constant, and **about level with logistic regression**. The gap between those two is smaller than the variation from split to split. That is a common result on tables, and it is worth reporting plainly: the bank would be well served by the simpler model.

## Recap

- Look at the data, and set a baseline, before you train.
- For yes or no, use cross-entropy. Its delta is $a - y$, with no slope to shrink it.
- The AUC judges the ranking. The threshold trades precision for recall.
- Ask of every column: will I know this when I need the prediction?

Where do hidden layers really earn their keep? Let us try some pictures.

**Next:** [11 · Going deeper](11_going_deeper.ipynb)
"""
