"""The answer to each kind of problem with fresh numbers, from its givens, without the package's mathematics."""

import math
from itertools import product
from statistics import NormalDist, fmean, pvariance

import numpy as np
from scipy import optimize, stats
from scipy.spatial import distance
from scipy.special import softmax
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors


def root(function, low, high):
    return optimize.brentq(function, low, high, xtol=1e-13)


def reliability_table(y, p):
    frequency, forecast = calibration_curve(y, p, n_bins=100)
    return frequency, fmean(abs(frequency[np.argmin(abs(forecast - q))] - q) for q in p)


def forecast_scores(y, p, cost, loss):
    total = sum(cost if cost < loss * q else loss * rain for rain, q in zip(y, p, strict=True))
    return root(lambda q: loss * q - cost, 0, 1), total, metrics.brier_score_loss(y, p), metrics.log_loss(y, p)


def roc_table(y, score):
    assert len(set(score)) == len(score) - 1, "exactly one tie"
    fpr, tpr, _ = metrics.roc_curve(y, score, drop_intermediate=False)
    return fpr[1:], tpr[1:], metrics.auc(fpr, tpr)


def confusion_rates(tn, fp, fn, tp, prevalence):
    y, called, counts = [0, 0, 1, 1], [0, 1, 0, 1], np.array([tn, fp, fn, tp])
    precision, recall, f1, support = metrics.precision_recall_fscore_support(y, called, sample_weight=counts)
    weights = counts * np.repeat([1 - prevalence, prevalence] / support, 2)
    return recall[1], 1 - recall[0], precision[1], f1[1], metrics.precision_score(y, called, sample_weight=weights)


def knn_by_hand(X, y, query, k):
    model = KNeighborsClassifier(k).fit(X, y)
    (gaps,), (rows,) = model.kneighbors([query], k + 1)
    assert min(gaps[1] - gaps[0], gaps[k] - gaps[k - 1]) > 1e-6, "no tie that matters"
    (shares,) = model.predict_proba([query])
    return rows[0] + 1, shares[1], shares.argmax(), shares.argmax() if shares.max() >= 0.65 else None


def distances(u, v, spread):
    standardized = distance.seuclidean(u, v, np.square(spread))
    return distance.cityblock(u, v), distance.euclidean(u, v), distance.chebyshev(u, v), standardized


def leave_one_out(x, y):
    gaps, rows = NearestNeighbors(n_neighbors=4).fit(np.c_[x]).kneighbors()  # With no query, it leaves each one out.
    assert (np.diff(gaps)[:, [0, 2]] > 0).all(), "no tie that matters"
    one, three = ([round(fmean(y[i] for i in row[:k])) for row in rows] for k in (1, 3))
    return one, distance.hamming(y, one), three, distance.hamming(y, three)


def bias_variance(forecasts, truth):
    mse = fmean((forecast - truth) ** 2 for forecast in forecasts)
    return mse - pvariance(forecasts), pvariance(forecasts), mse


def query_cost(n, d, k, speed, limit):
    def milliseconds(records):
        return records * d / (speed * 1e6) * 1e3

    return len(range(0, n, k)), milliseconds(n), root(lambda records: milliseconds(records) - limit, 0, n)


def population(prior1, likelihood):
    """The x and the class of 2,000 records that follow the distribution exactly."""
    counts = np.rint(2000 * np.multiply(likelihood, [[1 - prior1], [prior1]])).astype(int)
    assert counts.sum() == 2000
    return np.repeat([1, 2, 3, 4] * 2, counts.ravel()), np.repeat([0, 1], counts.sum(axis=1))


def joint_table(prior1, likelihood, x, t, n):
    xs, y = population(prior1, likelihood)
    error = np.mean((xs >= t) != y)
    return np.mean((xs == x) & (y == 1)), error, stats.binom.pmf(0, n, error)


def bayes_theorem(prior1, likelihood, x):
    xs, y = population(prior1, likelihood)
    errors = {rule: np.mean(np.take(rule, xs - 1) != y) for rule in product([0, 1], repeat=4)}
    best, second = sorted(errors, key=errors.get)[:2]
    assert errors[best] < errors[second], "no tie"
    return np.mean(xs == x), y[xs == x].mean(), best, errors[best]


def error_interval(n, wrong, margin):
    se = stats.sem(np.arange(n) < wrong, ddof=0)
    needed = root(lambda m: 2 * math.sqrt(pvariance([1] * wrong + [0] * (n - wrong)) / m) - margin, 1, 1e6)
    return se, stats.norm.interval(2 * NormalDist().cdf(2) - 1, wrong / n, se), needed


def thresholds(mu0, mu1, sigma, prior1):
    zero, one, answer = NormalDist(mu0, sigma), NormalDist(mu1, sigma), []
    for prior in 0.5, prior1:
        t = root(lambda x, p=prior: (1 - p) * zero.pdf(x) - p * one.pdf(x), mu0 - 4 * sigma, mu1 + 4 * sigma)
        answer += [t, (1 - prior) * (1 - zero.cdf(t)) + prior * one.cdf(t)]
    return answer


def unequal_spreads(mu0, sigma0, mu1, sigma1, prior1):
    xs = np.arange(-2, 3)
    ratio = stats.norm.logpdf(xs, mu1, sigma1) - stats.norm.logpdf(xs, mu0, sigma0)
    a, b, c = np.polyfit(xs, ratio, 2)
    odds = [a, b, c + math.log(prior1 / (1 - prior1))]
    extreme = np.polyval([a, b, c], -b / (2 * a))
    return odds, np.sort(np.roots(odds)), root(lambda p: extreme + math.log(p / (1 - p)), 1e-3, 0.999)


def qda_by_hand(means, covariances, prior1, x):
    classes = list(zip(means, covariances, strict=True))
    q0, q1 = (distance.mahalanobis(x, mean, np.linalg.inv(cov)) ** 2 for mean, cov in classes)
    logs = [stats.multivariate_normal.logpdf(x, mean, cov) for mean, cov in classes]
    return q0, q1, logs[1] - logs[0], softmax(logs + np.log([1 - prior1, prior1]))[1]


def lda_boundary(mu0, mu1, cov, prior1):
    zero, one = stats.multivariate_normal(mu0, cov), stats.multivariate_normal(mu1, cov)

    def h(*x):
        return one.logpdf(x) - zero.logpdf(x)

    crossing = root(lambda x2: h(0, x2) + math.log(prior1 / (1 - prior1)), -200, 200)
    return [h(1, 0) - h(0, 0), h(0, 1) - h(0, 0)], h(0, 0), crossing


def costs(false_alarm, miss, reject, p):
    def risks(q):
        return np.array([1 - q, q]) @ [[0, false_alarm], [miss, 0]]

    threshold = root(lambda q: np.subtract(*risks(q)), 0, 1)
    band = [root(lambda q: risks(q).min() - reject, end, threshold) for end in (0, 1)]
    return threshold, risks(p).argmin(), risks(p).min(), band


def operating_point(fpr, tpr, prior1, false_alarm, miss, limit):
    weighted = np.array([[0, false_alarm], [miss, 0]]) * [[1 - prior1], [prior1]]
    points = dict(zip("ABCD", zip(fpr, tpr, strict=True), strict=True))
    expected = {name: np.sum(weighted * [[1 - f, f], [1 - t, t]]) for name, (f, t) in points.items()}
    _, limited = max((t, name) for name, (f, t) in points.items() if f <= limit)
    s = root(lambda ratio: np.subtract(*np.array([1, ratio]) @ weighted), 0, 100)
    return s, list(expected.values()), min(expected, key=expected.get), limited
