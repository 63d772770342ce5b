import numpy as np
import pytest
import sklearn
from exercises.harness import assert_sound
from packaging.version import Version
from scipy.linalg import LinAlgWarning
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

import patrec_helpers as ph
from patrec_helpers.exercises import surfaces as ex

# What scikit-learn's LDA and QDA subtract from each class's size when they estimate a covariance.
DDOF = int(Version(sklearn.__version__) < Version("1.9.1"))


def test_one_point():
    assert_sound(ex.one_point, (1.10, 1.39, 0, 0.429), (1.0986, 1.3863, 0, 3 / 7))


def test_decide():
    assert_sound(ex.decide, lambda h, prior1: [int(prior1 * np.exp(one) > 1 - prior1) for one in h])


def test_mahalanobis():
    assert_sound(ex.mahalanobis, (4, 16))


def test_discriminant():
    def by_densities(X, mu0, Sigma0, mu1, Sigma1, prior1):
        p0, p1 = multivariate_normal(mu0, Sigma0), multivariate_normal(mu1, Sigma1)
        return [p1.logpdf(x) - p0.logpdf(x) + np.log(prior1 / (1 - prior1)) for x in X]

    def all_rows_at_once(X, mu0, Sigma0, mu1, Sigma1, prior1):
        h = multivariate_normal(mu1, Sigma1).logpdf(X) - multivariate_normal(mu0, Sigma0).logpdf(X)
        return h + np.log(prior1 / (1 - prior1))

    assert_sound(ex.discriminant, by_densities, all_rows_at_once)


def test_name_the_curve():
    M, B, C = ph.GaussianBayes([[0, 0], [2, 4]], [np.eye(2), np.diag([1, 4])]).quadratic_form()
    assert_sound(ex.name_the_curve, (0, 3 / 8, 2, 1, -4.69, "Parabola"), (*M.diagonal(), *B, C, "parabola"))


def test_shared_covariance():
    def by_scikit_learn(X, y, ridge):
        return LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).covariance_ + ridge * np.eye(len(X[0]))

    assert_sound(ex.shared_covariance, by_scikit_learn)


def test_qda_posterior():
    def by_densities(X, y, Q, prior1):
        p0, p1 = (multivariate_normal(X[y == i].mean(axis=0), np.cov(X[y == i].T, ddof=DDOF)).pdf(Q) for i in (0, 1))
        return np.atleast_1d(prior1 * p1 / (prior1 * p1 + (1 - prior1) * p0))

    assert_sound(ex.qda_posterior, by_densities)


def test_what_the_lesson_says_of_scikit_learn():
    X, y = ph.GaussianBayes([[0, 0], [2, 1]], [np.eye(2), [[4, -1], [-1, 1]]], [0.7, 0.3]).sample(30, seed=0)
    fitted, theirs = ph.GaussianBayes.estimate(X, y, shared=True), LinearDiscriminantAnalysis().fit(X, y)
    ours = ph.GaussianBayes(fitted.means, fitted.covariances * len(X) / (len(X) - 2 * DDOF), fitted.priors)
    _, B, C = ours.quadratic_form()
    assert np.allclose([*theirs.coef_[0], *theirs.intercept_], [*B, C - np.log(ours.priors[0] / ours.priors[1])])
    blended = QuadraticDiscriminantAnalysis(reg_param=0.3, store_covariance=True).fit(X, y).covariance_
    assert np.allclose(blended, [0.7 * np.cov(X[y == i].T, ddof=DDOF) + 0.3 * np.eye(2) for i in (0, 1)])
    with pytest.raises((np.linalg.LinAlgError, LinAlgWarning), match="not full rank"):  # a warning before 1.8
        QuadraticDiscriminantAnalysis().fit(X / 1000, y)


def test_flat_error():
    def by_whitening(mu0, mu1, Sigma, prior1):
        gap = np.linalg.norm(np.linalg.solve(np.linalg.cholesky(Sigma), mu1 - mu0))
        return ph.bayes_rule(0, 1, gap, 1, prior1).error

    assert_sound(ex.flat_error, by_whitening)
