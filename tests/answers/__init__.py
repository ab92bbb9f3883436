"""Learners' answers, right and wrong, written apart from the catalogue of mistakes.

A language model wrote and labelled them from the exercises and a list of common mistakes, without
seeing or running the checks. They are not the work of real learners. Most wrong answers are a right
answer with one thing changed. The kinds of mistake:

 1. A layer is updated before the delta below it is worked out.
 2. The slope is given z where it wants a, or the reverse.
 3. The slope, or the downstream weights, are left out.
 4. A sign is flipped.
 5. A transpose is missing, or there is one too many.
 6. One path is taken where the paths add.
 7. The gradient is summed over the rows, or averaged twice.
 8. The bias gradient is zero, or taken along the wrong axis.
 9. L2 is missing, off by 2 or by n, or put on the biases.
10. The cross-entropy delta keeps a slope, or softmax is treated as elementwise.
11. A column and a flat array broadcast to a square.
12. Gradients are left over from an earlier call.
13. A layer's own activation stands in for the one below it.

0 marks a mistake that is not listed, or two at once. None marks a right answer.
"""

from collections.abc import Callable

ANSWERS: list[tuple[str, int | None, Callable]] = []


def answer(exercise: str, mistake: int | None = None) -> Callable[[Callable], Callable]:
    """Record a function in ANSWERS, with its exercise and the kind of mistake it makes."""

    def record(function: Callable) -> Callable:
        ANSWERS.append((exercise, mistake, function))
        return function

    return record
