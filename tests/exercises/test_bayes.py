import math

import numpy as np
from exercises.harness import assert_sound
from scipy.integrate import trapezoid
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import norm

from patrec_helpers.exercises import bayes


def test_rare_fault():
    assert_sound(bayes.rare_fault, (116 / 1000, 18 / 116, 0), (0.116, 0.155, 0))


def test_upper_tail():
    assert_sound(bayes.upper_tail, lambda t, mu, sigma: norm.sf(t, mu, sigma))


def test_posterior():
    def by_odds(x, mu0, sigma0, mu1, sigma1, prior1):
        odds = [prior1 / (1 - prior1) * norm.pdf(value, mu1, sigma1) / norm.pdf(value, mu0, sigma0) for value in x]
        return [value / (1 + value) for value in odds]

    assert_sound(bayes.posterior, by_odds)


def test_apples():
    assert_sound(bayes.apples, (165, 0.0668, 172.3))


def test_threshold_error():
    def by_rates(t, mu0, sigma0, mu1, sigma1, prior1):
        return (1 - prior1) * norm.sf(t, mu0, sigma0) + prior1 * (1 - norm.sf(t, mu1, sigma1))

    assert_sound(bayes.threshold_error, by_rates)


def test_thresholds():
    def by_search(mu0, sigma0, mu1, sigma1, prior1):
        def log_odds(x):
            return math.log(prior1 / (1 - prior1)) + norm.logpdf(x, mu1, sigma1) - norm.logpdf(x, mu0, sigma0)

        x = mu0 + sigma0 * np.linspace(-60, 60, 9998)
        return [brentq(log_odds, x[i], x[i + 1]) for i in np.flatnonzero(np.diff(log_odds(x) > 0))][::-1]

    assert_sound(bayes.thresholds, by_search)


def test_thresholds_without_the_factor_in_front_are_diagnosed():
    def wrong(mu0, sigma0, mu1, sigma1, prior1):
        exponents = [np.poly([mu, mu]) / (2 * sigma**2) for mu, sigma in [(mu0, sigma0), (mu1, sigma1)]]
        roots = np.roots(exponents[0] - exponents[1] + [0, 0, math.log(prior1 / (1 - prior1))])
        return [root.real for root in roots if root.imag == 0]

    assert "ln(σ₀/σ₁)" in bayes.thresholds.judge(wrong).message


def test_bayes_error():
    def by_quadrature(mu0, sigma0, mu1, sigma1, prior1):
        def lower(x):
            return np.minimum((1 - prior1) * norm.pdf(x, mu0, sigma0), prior1 * norm.pdf(x, mu1, sigma1))

        return trapezoid(lower(x := mu0 + sigma0 * np.linspace(-10, 10, 20_001)), x)

    assert_sound(bayes.bayes_error, by_quadrature)


def test_fitted_posterior():
    def with_scipy(x, y, x_new, prior1):
        log0, log1 = (norm.logpdf(x_new, *norm.fit(x[y == c])) for c in (0, 1))
        return expit(log1 - log0 + logit(prior1))

    assert_sound(bayes.fitted_posterior, with_scipy)
