# %% [markdown]
r"""
# The playground

**What does a network do when you push it?**

Here every choice is yours, and each one retrains the network at once. Run the cell, press **Play**, and watch the blue region close round the inner points. Nothing you do can break it. *About 20 minutes for the tour.*
"""

# %%
import backprop_lab as bl

lab = bl.playground()
lab

# %% [markdown]
r"""
## Reading the picture

**In the middle** is the task: tell the triangles from the circles. The shading is the network's answer at every point. It learns from the filled marks only. The hollow ones are held back, to show how it does on rows that it has never seen.

**On the left** is the network. Each square is a small map of the same plane, showing what one unit outputs there. A unit in layer 1 can only draw a straight edge. Later units mix those edges into curves, and the output mixes the curves into the answer.

**On the right** is the cost, on the training rows and on the held-back validation rows. Lower is better.

Now set **show** to *gradients and deltas*, press **Reset**, and then **Step** a few times. This is the backward pass. Each dot in a unit is one training row's $\delta$, and each link is the gradient of one weight. Press **Play**: the rows that the network gets right fade, and the rows near the boundary are left to steer it.

## Six things to see

Each is one button in the row of presets. Make your prediction before you press it.

1. **Underfitting.** There is one hidden unit. What shape of boundary can it draw? Raise **hidden size** one step at a time, and find the fewest units that can fence in the middle.
2. **Overfitting.** A large network meets a few noisy rows. Which of the two cost curves will turn upwards? Look for the places where the boundary goes out of its way for a single point.
3. **Its cure.** Only $\lambda$ has changed, so large weights now cost something. Will the training cost end higher or lower than before? And the validation cost? Then push $\lambda$ to 1, and see the cure become underfitting.
4. **Divergence.** The task is only a tilted plane, but the learning rate is 5. Press **Reset** and **Step** through it, to see each step overshoot the last. What is the largest rate that settles?
5. **Vanishing gradients.** There are six sigmoid layers, and a sigmoid's slope is at most $\tfrac14$. Read the size of $\delta$ under each layer, from right to left. How much is left at layer 1? Change the **activation** to tanh, and read them again.
6. **Zero weights.** Every weight starts at 0. Four units train, but how many different things do they learn? Open **More controls** and raise **initial weights** to set them free.

## Three challenges

- Solve *circles* with **no hidden layer**. You will need other **inputs**, under **More controls**. What is the equation of a circle?
- Solve *spirals* from $x_1$ and $x_2$ alone. Then see whether BFGS needs fewer epochs than Adam.
- Kill a unit. Choose relu, show the gradients, and raise the learning rate until a square is crossed out. Why can gradient descent not bring it back?

## Take it with you

The playground runs the same code as the lessons. `lab.network` is the network in the picture, and **Show as code** gives the lines that train it again, weight for weight. Paste them into a cell and change whatever you like.
"""

# %%
print(lab.code)

# %% [markdown]
r"""
To set up a playground for a class, or to open it on your own table, pass arguments: `bl.playground("spirals", depth=3, hide=["data"])`. `help(bl.playground)` says more.

To learn why all of this works, begin with [00 · Start here](00_start_here.ipynb).
"""
