"""Answers in the style of a terse beginner who brings their own notation."""

import numpy as np

from backprop_lab.activations import sigmoid
from tests.answers import answer


def ds_in(x):
    """The sigmoid's slope, from its input."""
    s = sigmoid(x)
    return s - s * s


def ds_out(s):
    """The sigmoid's slope, from its output."""
    return s - s**2


@answer("1.6")
def predict_recursively(W, b, X):
    def h(k):
        return X if k == 0 else sigmoid(h(k - 1) @ W[k] + b[k])

    return h(len(W))


@answer("1.6", mistake=5)
def predict_weights_on_the_left(W, b, X):
    def h(k):
        return X if k == 0 else sigmoid((W[k] @ h(k - 1).T).T + b[k])

    return h(len(W))


@answer("1.6", mistake=0)
def predict_stops_a_layer_short(W, b, X):
    def h(k):
        return X if k == 0 else sigmoid(h(k - 1) @ W[k] + b[k])

    return h(len(W) - 1)


@answer("1.6")
def predict_by_columns(W, b, X):
    h = X.T
    for k in range(len(W)):
        h = sigmoid(W[k + 1].T @ h + b[k + 1][:, None])
    return h.T


@answer("1.6", mistake=5)
def predict_left_in_columns(W, b, X):
    h = X.T
    for k in range(len(W)):
        h = sigmoid(W[k + 1].T @ h + b[k + 1][:, None])
    return h


@answer("1.6", mistake=0)
def predict_squashes_only_at_the_end(W, b, X):
    h = X.T
    for k in range(len(W)):
        h = W[k + 1].T @ h + b[k + 1][:, None]
    return sigmoid(h.T)


@answer("2.2")
def loss_from_norm(A, Y):
    return np.linalg.norm(A - Y) ** 2 / (2 * A.shape[0])


@answer("2.2", mistake=0)
def loss_squares_the_sum(A, Y):
    return (A - Y).sum() ** 2 / (2 * A.shape[0])


@answer("2.3")
def loss_from_pairs(A, y):
    return sum((p[0] - t) ** 2 for p, t in zip(A, y)) / 2 / len(y)


@answer("2.3", mistake=11)
def loss_mean_of_square_table(A, y):
    return np.square(y - A).mean() / 2


@answer("2.3", mistake=11)
def loss_targets_made_a_row(A, y):
    r = A - y.reshape(1, -1)
    return (r * r).sum() / 2 / y.size


@answer("2.3", mistake=11)
def loss_reshapes_both_sides(A, y):
    r = A.ravel() - y[:, None]
    return (r**2).mean() / 2


@answer("2.3", mistake=11)
def loss_sums_outputs_then_averages(A, y):
    per_row = 0.5 * ((A - y) ** 2).sum(axis=1)
    return per_row.mean()


@answer("4.2")
def top_errors_entry_by_entry(a, y):
    return np.array([(p - t) * (p - p * p) for p, t in zip(a, y)])


@answer("4.2", mistake=4)
def top_errors_backwards(a, y):
    return np.array([(t - p) * (p - p * p) for p, t in zip(a, y)])


@answer("4.2", mistake=0)
def top_errors_half_a_slope(a, y):
    return np.array([(p - t) * (1 - p) for p, t in zip(a, y)])


@answer("4.2", mistake=2)
def top_errors_exponential_of_output(a, y):
    return (a - y) * np.exp(-a) / (1 + np.exp(-a)) ** 2


@answer("4.5")
def blame_output_by_output(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = blame + d * W[:, k]
    return blame * ds_out(a_j)


@answer("4.5", mistake=6)
def blame_from_last_output(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = d * W[:, k]
    return blame * ds_out(a_j)


@answer("4.5", mistake=6)
def blame_returns_inside_loop(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = blame + d * W[:, k]
        return blame * ds_out(a_j)


@answer("4.5", mistake=5)
def blame_reads_rows(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = blame + d * W[k]
    return blame * ds_out(a_j)


@answer("4.5", mistake=4)
def blame_subtracted(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = blame - d * W[:, k]
    return blame * ds_out(a_j)


@answer("4.5", mistake=3)
def blame_without_slope(delta_k, W, a_j):
    blame = np.zeros_like(a_j)
    for k, d in enumerate(delta_k):
        blame = blame + d * W[:, k]
    return blame


@answer("4.5")
def blame_by_broadcasting(delta_k, W, a_j):
    return (W * delta_k).sum(axis=1) * (a_j - a_j**2)


@answer("4.5", mistake=6)
def blame_from_strongest_connection(delta_k, W, a_j):
    k = np.abs(W).argmax(axis=1)
    return W[np.arange(len(W)), k] * delta_k[k] * (a_j - a_j**2)


@answer("4.5", mistake=3)
def blame_shared_without_weights(delta_k, W, a_j):
    return delta_k.sum() * (a_j - a_j**2)


@answer("4.5", mistake=0)
def blame_averaged_over_paths(delta_k, W, a_j):
    return (W * delta_k).mean(axis=1) * (a_j - a_j**2)


@answer("5.3")
def send_back_by_einsum(delta_next, W_next, a):
    return np.einsum("ik,jk,ij->ij", delta_next, W_next, ds_out(a))


@answer("5.3", mistake=2)
def send_back_slope_wants_input(delta_next, W_next, a):
    return np.einsum("ik,jk,ij->ij", delta_next, W_next, ds_in(a))


@answer("5.3", mistake=3)
def send_back_product_only(delta_next, W_next, a):
    return np.matmul(delta_next, W_next.transpose())


@answer("5.3", mistake=5)
def send_back_weights_as_given(delta_next, W_next, a):
    return np.matmul(delta_next, W_next) * ds_out(a)


@answer("5.4")
def slopes_by_broadcasting(a_below, delta):
    each = a_below[:, :, None] * delta[:, None, :]
    return each.mean(0), delta.mean(0)


@answer("5.4", mistake=7)
def slopes_mean_divided_again(a_below, delta):
    each = a_below[:, :, None] * delta[:, None, :]
    return each.mean(0) / len(delta), delta.mean(0) / len(delta)


@answer("5.4", mistake=7)
def slopes_weights_totalled(a_below, delta):
    each = a_below[:, :, None] * delta[:, None, :]
    return each.sum(0), delta.mean(0)


@answer("5.4", mistake=8)
def slopes_bias_grand_mean(a_below, delta):
    each = a_below[:, :, None] * delta[:, None, :]
    return each.mean(0), delta.mean()


@answer("5.6")
def grads_from_upstream(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=2)
def grads_squash_activations_again(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(act[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=3)
def grads_no_slopes_at_all(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=3)
def grads_bias_taken_before_slope(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = up.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=4)
def grads_residual_reversed(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = Y - act[max(net.W)]
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=5)
def grads_textbook_order(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = local.T @ act[k - 1] / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=8)
def grads_bias_placeholder(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = np.zeros_like(net.b[k])
        up = local @ net.W[k].T
    return gw, gb


@answer("5.6", mistake=13)
def grads_same_layer_activation(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    return gw, gb


_buffer = {}


@answer("5.6", mistake=12)
def grads_buffer_never_zeroed(net, X, Y):
    pre, act = net.forward(X)
    gw, gb = {}, {}
    up = act[max(net.W)] - Y
    for k in sorted(net.W, reverse=True):
        local = up * ds_in(pre[k])
        gw[k] = act[k - 1].T @ local / len(Y)
        gb[k] = local.mean(0)
        up = local @ net.W[k].T
    for k in gw:
        old_w, old_b = _buffer.get(k, (0, 0))
        gw[k], gb[k] = old_w + gw[k], old_b + gb[k]
        _buffer[k] = gw[k], gb[k]
    return gw, gb


@answer("5.6")
def grads_index_by_index(net, X, Y):
    _, act = net.forward(X)
    top, rows = len(net.W), len(X)
    err = {k: np.zeros_like(act[k]) for k in net.W}
    err[top] = (act[top] - Y) * ds_out(act[top])
    for k in range(top - 1, 0, -1):
        for r, j in np.ndindex(err[k].shape):
            s = 0.0
            for m in range(act[k + 1].shape[1]):
                s += err[k + 1][r, m] * net.W[k + 1][j, m]
            err[k][r, j] = s * ds_out(act[k][r, j])
    gw = {k: act[k - 1].T @ err[k] / rows for k in err}
    gb = {k: sum(err[k]) / rows for k in err}
    return gw, gb


@answer("5.6", mistake=6)
def grads_inner_sum_overwritten(net, X, Y):
    _, act = net.forward(X)
    top, rows = len(net.W), len(X)
    err = {k: np.zeros_like(act[k]) for k in net.W}
    err[top] = (act[top] - Y) * ds_out(act[top])
    for k in range(top - 1, 0, -1):
        for r, j in np.ndindex(err[k].shape):
            s = 0.0
            for m in range(act[k + 1].shape[1]):
                s = err[k + 1][r, m] * net.W[k + 1][j, m]
            err[k][r, j] = s * ds_out(act[k][r, j])
    gw = {k: act[k - 1].T @ err[k] / rows for k in err}
    gb = {k: sum(err[k]) / rows for k in err}
    return gw, gb


@answer("5.6", mistake=5)
def grads_weight_indices_reversed(net, X, Y):
    _, act = net.forward(X)
    top, rows = len(net.W), len(X)
    err = {k: np.zeros_like(act[k]) for k in net.W}
    err[top] = (act[top] - Y) * ds_out(act[top])
    for k in range(top - 1, 0, -1):
        for r, j in np.ndindex(err[k].shape):
            s = 0.0
            for m in range(act[k + 1].shape[1]):
                s += err[k + 1][r, m] * net.W[k + 1][m, j]
            err[k][r, j] = s * ds_out(act[k][r, j])
    gw = {k: act[k - 1].T @ err[k] / rows for k in err}
    gb = {k: sum(err[k]) / rows for k in err}
    return gw, gb


@answer("5.6", mistake=3)
def grads_deltas_added_unweighted(net, X, Y):
    _, act = net.forward(X)
    top, rows = len(net.W), len(X)
    err = {k: np.zeros_like(act[k]) for k in net.W}
    err[top] = (act[top] - Y) * ds_out(act[top])
    for k in range(top - 1, 0, -1):
        for r, j in np.ndindex(err[k].shape):
            s = 0.0
            for m in range(act[k + 1].shape[1]):
                s += err[k + 1][r, m]
            err[k][r, j] = s * ds_out(act[k][r, j])
    gw = {k: act[k - 1].T @ err[k] / rows for k in err}
    gb = {k: sum(err[k]) / rows for k in err}
    return gw, gb


@answer("5.6", mistake=7)
def grads_totals_returned(net, X, Y):
    _, act = net.forward(X)
    top = len(net.W)
    err = {k: np.zeros_like(act[k]) for k in net.W}
    err[top] = (act[top] - Y) * ds_out(act[top])
    for k in range(top - 1, 0, -1):
        for r, j in np.ndindex(err[k].shape):
            s = 0.0
            for m in range(act[k + 1].shape[1]):
                s += err[k + 1][r, m] * net.W[k + 1][j, m]
            err[k][r, j] = s * ds_out(act[k][r, j])
    gw = {k: act[k - 1].T @ err[k] for k in err}
    gb = {k: sum(err[k]) for k in err}
    return gw, gb


@answer("5.6")
def grads_output_layer_apart(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top - 1].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k + 1].T) * ds_out(act[k])
        gw[k] = act[k - 1].T @ e
        gb[k] = e.sum(0)
        k -= 1
    return gw, gb


@answer("5.6", mistake=13)
def grads_top_layer_uses_predictions(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k + 1].T) * ds_out(act[k])
        gw[k] = act[k - 1].T @ e
        gb[k] = e.sum(0)
        k -= 1
    return gw, gb


@answer("5.6", mistake=7)
def grads_hidden_averaged_again(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top - 1].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k + 1].T) * ds_out(act[k])
        gw[k] = act[k - 1].T @ e / len(X)
        gb[k] = e.mean(0)
        k -= 1
    return gw, gb


@answer("5.6", mistake=2)
def grads_hidden_slope_of_inputs(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top - 1].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k + 1].T) * ds_out(pre[k])
        gw[k] = act[k - 1].T @ e
        gb[k] = e.sum(0)
        k -= 1
    return gw, gb


@answer("5.6", mistake=8)
def grads_hidden_bias_across_units(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top - 1].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k + 1].T) * ds_out(act[k])
        gw[k] = act[k - 1].T @ e
        gb[k] = e.sum(1)
        k -= 1
    return gw, gb


@answer("5.6", mistake=0)
def grads_through_own_weights(net, X, Y):
    pre, act = net.forward(X)
    top = len(net.W)
    e = (act[top] - Y) * ds_out(act[top]) / len(X)
    gw, gb = {top: act[top - 1].T @ e}, {top: e.sum(0)}
    k = top - 1
    while k > 0:
        e = (e @ net.W[k].T) * ds_out(act[k])
        gw[k] = act[k - 1].T @ e
        gb[k] = e.sum(0)
        k -= 1
    return gw, gb


@answer("6.6")
def descend_with_new_names(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=1)
def descend_through_new_matrix(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ V.T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=7)
def descend_rate_not_shared_among_rows(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=4)
def descend_biases_go_uphill(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] + lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] + lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=3)
def descend_no_hidden_slope(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=13)
def descend_output_in_place_of_hidden(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y) * ds_out(out)
    V = net.W[2] - lr * out.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=11)
def descend_first_target_column(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = (out - Y[:, 0]) * ds_out(out)
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ net.W[2].T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6", mistake=0)
def descend_early_update_and_no_output_slope(net, X, Y, rate):
    _, act = net.forward(X)
    hid, out = act[1], act[2]
    lr = rate / len(X)
    e_out = out - Y
    V = net.W[2] - lr * hid.T @ e_out
    c = net.b[2] - lr * e_out.sum(0)
    e_hid = e_out @ V.T * ds_out(hid)
    U = net.W[1] - lr * X.T @ e_hid
    d = net.b[1] - lr * e_hid.sum(0)
    return {1: U, 2: V}, {1: d, 2: c}


@answer("6.6")
def descend_by_delta_rule(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        miss = push @ ws[k].T
        ws[k] += rate / len(X) * act[k - 1].T @ push
        bs[k] += rate * push.mean(0)
    return ws, bs


@answer("6.6", mistake=1)
def descend_hands_back_after_updating(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        ws[k] += rate / len(X) * act[k - 1].T @ push
        bs[k] += rate * push.mean(0)
        miss = push @ ws[k].T
    return ws, bs


@answer("6.6", mistake=1)
def descend_saves_an_alias_of_old_weights(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        old = ws[k]
        ws[k] += rate / len(X) * act[k - 1].T @ push
        bs[k] += rate * push.mean(0)
        miss = push @ old.T
    return ws, bs


@answer("6.6", mistake=4)
def descend_adds_output_minus_target(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = act[2] - Y
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        miss = push @ ws[k].T
        ws[k] += rate / len(X) * act[k - 1].T @ push
        bs[k] += rate * push.mean(0)
    return ws, bs


@answer("6.6", mistake=8)
def descend_only_output_bias_moves(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        miss = push @ ws[k].T
        ws[k] += rate / len(X) * act[k - 1].T @ push
        if k == 2:
            bs[k] += rate * push.mean(0)
    return ws, bs


@answer("6.6", mistake=2)
def descend_short_slope_of_inputs(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_out(pre[k])
        miss = push @ ws[k].T
        ws[k] += rate / len(X) * act[k - 1].T @ push
        bs[k] += rate * push.mean(0)
    return ws, bs


_pile = {}


@answer("6.6", mistake=12)
def descend_changes_pile_up(net, X, Y, rate):
    pre, act = net.forward(X)
    ws = {k: np.array(w) for k, w in net.W.items()}
    bs = {k: np.array(v) for k, v in net.b.items()}
    miss = Y - act[2]
    for k in (2, 1):
        push = miss * ds_in(pre[k])
        miss = push @ ws[k].T
        _pile["w", k] = _pile.get(("w", k), 0) + act[k - 1].T @ push / len(X)
        _pile["b", k] = _pile.get(("b", k), 0) + push.mean(0)
        ws[k] += rate * _pile["w", k]
        bs[k] += rate * _pile["b", k]
    return ws, bs


@answer("6.6")
def descend_in_columns(net, X, Y, rate):
    ws = {k: w.T.copy() for k, w in net.W.items()}
    h = sigmoid(ws[1] @ X.T + net.b[1][:, None])
    o = sigmoid(ws[2] @ h + net.b[2][:, None])
    d2 = (o - Y.T) * o * (1 - o)
    d1 = ws[2].T @ d2 * h * (1 - h)
    ws[2] -= rate * d2 @ h.T / len(X)
    ws[1] -= rate * d1 @ X / len(X)
    bs = {1: net.b[1] - rate * d1.mean(1), 2: net.b[2] - rate * d2.mean(1)}
    return {k: w.T for k, w in ws.items()}, bs


@answer("6.6", mistake=1)
def descend_columns_top_down(net, X, Y, rate):
    ws = {k: w.T.copy() for k, w in net.W.items()}
    h = sigmoid(ws[1] @ X.T + net.b[1][:, None])
    o = sigmoid(ws[2] @ h + net.b[2][:, None])
    d2 = (o - Y.T) * o * (1 - o)
    ws[2] -= rate * d2 @ h.T / len(X)
    d1 = ws[2].T @ d2 * h * (1 - h)
    ws[1] -= rate * d1 @ X / len(X)
    bs = {1: net.b[1] - rate * d1.mean(1), 2: net.b[2] - rate * d2.mean(1)}
    return {k: w.T for k, w in ws.items()}, bs


@answer("6.6", mistake=5)
def descend_columns_missing_transpose(net, X, Y, rate):
    ws = {k: w.T.copy() for k, w in net.W.items()}
    h = sigmoid(ws[1] @ X.T + net.b[1][:, None])
    o = sigmoid(ws[2] @ h + net.b[2][:, None])
    d2 = (o - Y.T) * o * (1 - o)
    d1 = ws[2] @ d2 * h * (1 - h)
    ws[2] -= rate * d2 @ h.T / len(X)
    ws[1] -= rate * d1 @ X / len(X)
    bs = {1: net.b[1] - rate * d1.mean(1), 2: net.b[2] - rate * d2.mean(1)}
    return {k: w.T for k, w in ws.items()}, bs


@answer("6.6", mistake=6)
def descend_columns_one_output_blamed(net, X, Y, rate):
    ws = {k: w.T.copy() for k, w in net.W.items()}
    h = sigmoid(ws[1] @ X.T + net.b[1][:, None])
    o = sigmoid(ws[2] @ h + net.b[2][:, None])
    d2 = (o - Y.T) * o * (1 - o)
    d1 = np.outer(ws[2][0], d2[0]) * h * (1 - h)
    ws[2] -= rate * d2 @ h.T / len(X)
    ws[1] -= rate * d1 @ X / len(X)
    bs = {1: net.b[1] - rate * d1.mean(1), 2: net.b[2] - rate * d2.mean(1)}
    return {k: w.T for k, w in ws.items()}, bs


@answer("7.1")
def recall_with_a_stack(net, X, Y, l2):
    stack, h = [], X
    for k in sorted(net.W):
        out = sigmoid(h @ net.W[k] + net.b[k])
        stack.append((k, h, out))
        h = out
    g, gw, gb = h - Y, {}, {}
    while stack:
        k, inp, out = stack.pop()
        g = g * out * (1 - out)
        gw[k], gb[k] = inp.T @ g / len(X), g.mean(0)
        g = g @ net.W[k].T
    return gw, gb


@answer("7.1", mistake=13)
def recall_stacks_after_moving_on(net, X, Y, l2):
    stack, h = [], X
    for k in sorted(net.W):
        out = sigmoid(h @ net.W[k] + net.b[k])
        h = out
        stack.append((k, h, out))
    g, gw, gb = h - Y, {}, {}
    while stack:
        k, inp, out = stack.pop()
        g = g * out * (1 - out)
        gw[k], gb[k] = inp.T @ g / len(X), g.mean(0)
        g = g @ net.W[k].T
    return gw, gb


@answer("7.1", mistake=2)
def recall_stacks_weighted_sums(net, X, Y, l2):
    stack, h = [], X
    for k in sorted(net.W):
        out = h @ net.W[k] + net.b[k]
        stack.append((k, h, out))
        h = sigmoid(out)
    g, gw, gb = h - Y, {}, {}
    while stack:
        k, inp, out = stack.pop()
        g = g * out * (1 - out)
        gw[k], gb[k] = inp.T @ g / len(X), g.mean(0)
        g = g @ net.W[k].T
    return gw, gb


@answer("7.1", mistake=5)
def recall_reshapes_instead_of_transposing(net, X, Y, l2):
    stack, h = [], X
    for k in sorted(net.W):
        out = sigmoid(h @ net.W[k] + net.b[k])
        stack.append((k, h, out))
        h = out
    g, gw, gb = h - Y, {}, {}
    while stack:
        k, inp, out = stack.pop()
        g = g * out * (1 - out)
        gw[k], gb[k] = inp.T @ g / len(X), g.mean(0)
        g = g @ net.W[k].reshape(g.shape[1], -1)
    return gw, gb


@answer("7.1", mistake=7)
def recall_bias_total(net, X, Y, l2):
    stack, h = [], X
    for k in sorted(net.W):
        out = sigmoid(h @ net.W[k] + net.b[k])
        stack.append((k, h, out))
        h = out
    g, gw, gb = h - Y, {}, {}
    while stack:
        k, inp, out = stack.pop()
        g = g * out * (1 - out)
        gw[k], gb[k] = inp.T @ g / len(X), g.sum(0)
        g = g @ net.W[k].T
    return gw, gb


@answer("7.1")
def recall_mean_of_single_rows(net, X, Y, l2):
    top = len(net.W)
    per_w, per_b = {k: [] for k in net.W}, {k: [] for k in net.W}
    for x, t in zip(X, Y):
        _, act = net.forward(x[None, :])
        e = (act[top] - t) * ds_out(act[top])
        for k in range(top, 0, -1):
            per_w[k].append(act[k - 1].T @ e)
            per_b[k].append(e[0])
            e = (e @ net.W[k].T) * ds_out(act[k - 1])
    gw = {k: np.mean(per_w[k], axis=0) for k in net.W}
    gb = {k: np.mean(per_b[k], axis=0) for k in net.W}
    return gw, gb


_rows_w, _rows_b = {}, {}


@answer("7.1", mistake=12)
def recall_lists_keep_earlier_rows(net, X, Y, l2):
    top = len(net.W)
    per_w, per_b = _rows_w, _rows_b
    for x, t in zip(X, Y):
        _, act = net.forward(x[None, :])
        e = (act[top] - t) * ds_out(act[top])
        for k in range(top, 0, -1):
            per_w.setdefault(k, []).append(act[k - 1].T @ e)
            per_b.setdefault(k, []).append(e[0])
            e = (e @ net.W[k].T) * ds_out(act[k - 1])
    gw = {k: np.mean(per_w[k], axis=0) for k in net.W}
    gb = {k: np.mean(per_b[k], axis=0) for k in net.W}
    return gw, gb


@answer("7.1", mistake=8)
def recall_bias_mean_without_axis(net, X, Y, l2):
    top = len(net.W)
    per_w, per_b = {k: [] for k in net.W}, {k: [] for k in net.W}
    for x, t in zip(X, Y):
        _, act = net.forward(x[None, :])
        e = (act[top] - t) * ds_out(act[top])
        for k in range(top, 0, -1):
            per_w[k].append(act[k - 1].T @ e)
            per_b[k].append(e[0])
            e = (e @ net.W[k].T) * ds_out(act[k - 1])
    gw = {k: np.mean(per_w[k], axis=0) for k in net.W}
    gb = {k: np.mean(per_b[k]) for k in net.W}
    return gw, gb


@answer("7.1", mistake=3)
def recall_plain_residual_on_top(net, X, Y, l2):
    top = len(net.W)
    per_w, per_b = {k: [] for k in net.W}, {k: [] for k in net.W}
    for x, t in zip(X, Y):
        _, act = net.forward(x[None, :])
        e = act[top] - t
        for k in range(top, 0, -1):
            per_w[k].append(act[k - 1].T @ e)
            per_b[k].append(e[0])
            e = (e @ net.W[k].T) * ds_out(act[k - 1])
    gw = {k: np.mean(per_w[k], axis=0) for k in net.W}
    gb = {k: np.mean(per_b[k], axis=0) for k in net.W}
    return gw, gb


@answer("7.1", mistake=13)
def recall_slope_before_passing_down(net, X, Y, l2):
    top = len(net.W)
    per_w, per_b = {k: [] for k in net.W}, {k: [] for k in net.W}
    for x, t in zip(X, Y):
        _, act = net.forward(x[None, :])
        e = (act[top] - t) * ds_out(act[top])
        for k in range(top, 0, -1):
            per_w[k].append(act[k - 1].T @ e)
            per_b[k].append(e[0])
            e = (e * ds_out(act[k])) @ net.W[k].T
    gw = {k: np.mean(per_w[k], axis=0) for k in net.W}
    gb = {k: np.mean(per_b[k], axis=0) for k in net.W}
    return gw, gb


@answer("9.4")
def decay_by_comprehension(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + w * l2 for k, w in net.W.items()}, gb


@answer("9.4", mistake=9)
def decay_keeps_the_half(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + 0.5 * w * l2 for k, w in net.W.items()}, gb


@answer("9.4", mistake=9)
def decay_per_row(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + w * l2 / Y.shape[0] for k, w in net.W.items()}, gb


@answer("9.4", mistake=9)
def decay_times_rows(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + w * l2 * len(X) for k, w in net.W.items()}, gb


@answer("9.4", mistake=9)
def decay_shrinks_biases(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + w * l2 for k, w in net.W.items()}, {
        k: gb[k] + v * l2 for k, v in net.b.items()
    }


@answer("9.4", mistake=9)
def decay_added_on_top_of_itself(net, X, Y, l2):
    gw, gb = net.gradient(X, Y, l2)
    return {k: gw[k] + w * l2 for k, w in net.W.items()}, gb


@answer("9.4", mistake=9)
def decay_computed_but_not_stored(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    for k, g in gw.items():
        g = g + l2 * net.W[k]
    return gw, gb


@answer("9.4", mistake=4)
def decay_grows_weights(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] - w * l2 for k, w in net.W.items()}, gb


@answer("9.4", mistake=0)
def decay_adds_sum_of_weights(net, X, Y, l2):
    gw, gb = net.gradient(X, Y)
    return {k: gw[k] + w.sum() * l2 for k, w in net.W.items()}, gb


@answer("9.4")
def decay_from_twice_the_half(net, X, Y, l2):
    plain = net.gradient(X, Y)
    gw = {}
    for k in range(1, len(net.W) + 1):
        gw[k] = np.add(plain[0][k], (l2 / 2) * 2 * net.W[k])
    return gw, plain[1]


@answer("9.4", mistake=9)
def decay_top_layer_only(net, X, Y, l2):
    plain = net.gradient(X, Y)
    gw = dict(plain[0])
    k = len(net.W)
    gw[k] = np.add(plain[0][k], (l2 / 2) * 2 * net.W[k])
    return gw, plain[1]


_decay = {}


@answer("9.4", mistake=12)
def decay_terms_pile_up(net, X, Y, l2):
    plain = net.gradient(X, Y)
    gw = {}
    for k in range(1, len(net.W) + 1):
        _decay[k] = _decay.get(k, 0) + l2 * net.W[k]
        gw[k] = np.add(plain[0][k], _decay[k])
    return gw, plain[1]


@answer("10.3")
def logloss_by_recursion(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            h = act[k - 1]
            visit(k - 1, (e @ net.W[k].T) * (1 - h) * (1 + h))

    visit(top, act[top] - Y)
    return gw, gb


@answer("10.3", mistake=10)
def logloss_extra_sigmoid_factor(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            h = act[k - 1]
            visit(k - 1, (e @ net.W[k].T) * (1 - h) * (1 + h))

    visit(top, (act[top] - Y) * ds_in(pre[top]))
    return gw, gb


@answer("10.3", mistake=2)
def logloss_slope_from_weighted_sum(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            h = pre[k - 1]
            visit(k - 1, (e @ net.W[k].T) * (1 - h) * (1 + h))

    visit(top, act[top] - Y)
    return gw, gb


@answer("10.3", mistake=3)
def logloss_cancels_hidden_slopes_too(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            visit(k - 1, e @ net.W[k].T)

    visit(top, act[top] - Y)
    return gw, gb


@answer("10.3", mistake=4)
def logloss_climbs_likelihood(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            h = act[k - 1]
            visit(k - 1, (e @ net.W[k].T) * (1 - h) * (1 + h))

    visit(top, Y - act[top])
    return gw, gb


@answer("10.3", mistake=11)
def logloss_flattens_predictions(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    gw, gb = {}, {}

    def visit(k, e):
        gw[k] = act[k - 1].T @ e / len(e)
        gb[k] = e.mean(0)
        if k > 1:
            h = act[k - 1]
            visit(k - 1, (e @ net.W[k].T) * (1 - h) * (1 + h))

    visit(top, act[top].squeeze() - Y)
    return gw, gb


@answer("10.3")
def logloss_slope_chosen_in_loop(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = (act[top] - Y) / Y.shape[0]
    gw, gb = {}, {}
    for k in list(net.W)[::-1]:
        if k != top:
            g = g / np.cosh(pre[k]) ** 2
        gw[k] = np.tensordot(act[k - 1], g, axes=(0, 0))
        gb[k] = np.ones(len(g)) @ g
        g = np.inner(g, net.W[k])
    return gw, gb


@answer("10.3", mistake=10)
def logloss_tanh_slope_on_output(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = (act[top] - Y) / Y.shape[0]
    gw, gb = {}, {}
    for k in list(net.W)[::-1]:
        g = g / np.cosh(pre[k]) ** 2
        gw[k] = np.tensordot(act[k - 1], g, axes=(0, 0))
        gb[k] = np.ones(len(g)) @ g
        g = np.inner(g, net.W[k])
    return gw, gb


@answer("10.3", mistake=7)
def logloss_weights_divided_twice(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = (act[top] - Y) / Y.shape[0]
    gw, gb = {}, {}
    for k in list(net.W)[::-1]:
        if k != top:
            g = g / np.cosh(pre[k]) ** 2
        gw[k] = np.tensordot(act[k - 1], g, axes=(0, 0)) / len(X)
        gb[k] = np.ones(len(g)) @ g
        g = np.inner(g, net.W[k])
    return gw, gb


@answer("10.3", mistake=5)
def logloss_dot_for_inner(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = (act[top] - Y) / Y.shape[0]
    gw, gb = {}, {}
    for k in list(net.W)[::-1]:
        if k != top:
            g = g / np.cosh(pre[k]) ** 2
        gw[k] = np.tensordot(act[k - 1], g, axes=(0, 0))
        gb[k] = np.ones(len(g)) @ g
        g = np.dot(g, net.W[k])
    return gw, gb


@answer("11.4")
def digits_subtract_one_at_label(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    g /= len(Y)
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(0)
        if k > 1:
            g = (g @ net.W[k].T) * np.heaviside(pre[k - 1], 0)
    return gw, gb


@answer("11.4", mistake=10)
def digits_softmax_slope_like_sigmoid(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    g *= ds_out(act[top]) / len(Y)
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(0)
        if k > 1:
            g = (g @ net.W[k].T) * np.heaviside(pre[k - 1], 0)
    return gw, gb


@answer("11.4", mistake=7)
def digits_batch_total(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(0)
        if k > 1:
            g = (g @ net.W[k].T) * np.heaviside(pre[k - 1], 0)
    return gw, gb


@answer("11.4", mistake=8)
def digits_bias_along_classes(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    g /= len(Y)
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(-1)
        if k > 1:
            g = (g @ net.W[k].T) * np.heaviside(pre[k - 1], 0)
    return gw, gb


@answer("11.4", mistake=13)
def digits_mask_from_layer_above(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    g /= len(Y)
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(0)
        if k > 1:
            g = (g @ net.W[k].T) * np.heaviside(act[k], 0)
    return gw, gb


@answer("11.4", mistake=0)
def digits_relu_for_its_slope(net, X, Y, l2):
    pre, act = net.forward(X)
    top = len(net.W)
    g = act[top].copy()
    g[np.arange(len(Y)), Y.argmax(1)] -= 1
    g /= len(Y)
    gw, gb = {}, {}
    for k in range(top, 0, -1):
        gw[k], gb[k] = act[k - 1].T @ g, g.sum(0)
        if k > 1:
            g = (g @ net.W[k].T) * np.maximum(pre[k - 1], 0)
    return gw, gb


@answer("11.4")
def digits_through_softmax_chain(net, X, Y, l2):
    _, act = net.forward(X)
    top = len(net.W)
    p = act[top]
    dp = -Y / p
    err = [p * (dp - (dp * p).sum(1, keepdims=True))]
    for k in range(top, 1, -1):
        err.append((err[-1] @ net.W[k].T) * np.sign(act[k - 1]))
    err = dict(enumerate(reversed(err), start=1))
    return (
        {k: act[k - 1].T @ e / len(X) for k, e in err.items()},
        {k: e.mean(0) for k, e in err.items()},
    )


@answer("11.4", mistake=10)
def digits_softmax_entry_by_entry(net, X, Y, l2):
    _, act = net.forward(X)
    top = len(net.W)
    p = act[top]
    dp = -Y / p
    err = [dp * p * (1 - p)]
    for k in range(top, 1, -1):
        err.append((err[-1] @ net.W[k].T) * np.sign(act[k - 1]))
    err = dict(enumerate(reversed(err), start=1))
    return (
        {k: act[k - 1].T @ e / len(X) for k, e in err.items()},
        {k: e.mean(0) for k, e in err.items()},
    )


@answer("11.4", mistake=4)
def digits_log_loses_its_minus(net, X, Y, l2):
    _, act = net.forward(X)
    top = len(net.W)
    p = act[top]
    dp = Y / p
    err = [p * (dp - (dp * p).sum(1, keepdims=True))]
    for k in range(top, 1, -1):
        err.append((err[-1] @ net.W[k].T) * np.sign(act[k - 1]))
    err = dict(enumerate(reversed(err), start=1))
    return (
        {k: act[k - 1].T @ e / len(X) for k, e in err.items()},
        {k: e.mean(0) for k, e in err.items()},
    )


@answer("5.3")
def send_back_row_by_row(delta_next, W_next, a):
    return np.array([(W_next @ d) * h * (1 - h) for d, h in zip(delta_next, a)])


@answer("5.3", mistake=6)
def send_back_through_one_unit(delta_next, W_next, a):
    return np.array([W_next[:, 0] * d[0] * h * (1 - h) for d, h in zip(delta_next, a)])


@answer("5.4")
def slopes_with_a_column_of_ones(a_below, delta):
    both = np.c_[a_below, np.ones(len(delta))].T @ delta / len(delta)
    return both[:-1], both[-1]


@answer("2.2")
def loss_as_mean_of_row_totals(A, Y):
    return np.square(A - Y).sum(axis=1).mean() / 2
