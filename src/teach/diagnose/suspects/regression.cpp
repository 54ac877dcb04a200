#include "src/teach/diagnose/suspects/regression.h"

#include <algorithm>
#include <cmath>

namespace rt {
namespace {

/// The normal equations of a weighted least-squares problem. Only the lower triangle is kept.
class NormalEquations {
public:
    explicit NormalEquations(std::size_t unknowns) : size_(unknowns), matrix_(size_ * size_), right_(size_) {}

    /// The row's keys are the numbers of unknowns, in rising order.
    void add(const TermRow& row, int channel, double target, double weight) {
        for (auto entry = row.entries.begin(); entry != row.entries.end(); ++entry) {
            const double weighted = weight * entry->term[channel];
            const auto unknown = static_cast<std::size_t>(entry->key);
            right_[unknown] += weighted * target;
            double* const line = &at(unknown, 0);
            for (auto other = row.entries.begin(); other <= entry; ++other) {
                line[other->key] += weighted * other->term[channel];
            }
        }
    }

    /// Returns how far a scale of 1 on `unknown` would move the pixels, as a sum of squares in units of their noise.
    double leverage(std::size_t unknown) const { return matrix_[unknown * size_ + unknown]; }

    /// Solves the equations by Cholesky's method. A slight pull towards 0 settles scales that the pixels leave open.
    std::vector<double> solve() && {
        std::vector<double> x = std::move(right_);
        for (std::size_t i = 0; i < size_; ++i) {
            at(i, i) = at(i, i) * (1 + 1e-6) + 1e-3;
            for (std::size_t j = 0; j <= i; ++j) {
                double rest = at(i, j);
                for (std::size_t k = 0; k < j; ++k) rest -= at(i, k) * at(j, k);
                at(i, j) = j < i ? rest / at(j, j) : std::sqrt(std::max(rest, 1e-3));
            }
            for (std::size_t k = 0; k < i; ++k) x[i] -= at(i, k) * x[k];
            x[i] /= at(i, i);
        }
        for (std::size_t i = size_; i-- > 0;) {
            x[i] /= at(i, i);
            for (std::size_t k = 0; k < i; ++k) x[k] -= at(i, k) * x[i];
        }
        return x;
    }

private:
    double& at(std::size_t row, std::size_t column) { return matrix_[row * size_ + column]; }

    std::size_t size_;
    std::vector<double> matrix_, right_;
};

/// Replaces the rows' keys by numbers that count from 0, and returns the key of each number.
std::vector<int> renumber(std::vector<TermRow>& rows) {
    std::vector<int> numbers, keys;
    for (TermRow& row : rows) {
        for (TermRow::Entry& entry : row.entries) {
            const auto key = static_cast<std::size_t>(entry.key);
            if (key >= numbers.size()) numbers.resize(key + 1, -1);
            if (numbers[key] < 0) {
                numbers[key] = static_cast<int>(keys.size());
                keys.push_back(entry.key);
            }
            entry.key = numbers[key];
        }
        std::sort(row.entries.begin(), row.entries.end(), [](const auto& a, const auto& b) { return a.key < b.key; });
    }
    return keys;
}

/// Returns Cauchy's weight for one channel of a pixel, from the latest prediction. The first round has no prediction.
double weight_of(const TracedPixel& pixel, int channel, float predicted, int round) {
    const float theirs = pixel.theirs[channel], noise = pixel.noise[channel];
    if (theirs == 255 && (predicted >= 255 || round == 0)) return round == 0 && predicted < 255 ? 1e-3 : 0;
    if (round == 0) return (theirs == 0 ? 1e-3 : 1) / (noise * noise);
    if (theirs == 0 && predicted < -2) return 0;
    const float error = theirs - predicted;
    return 1 / (noise * noise + error * error / 4);
}

}  // namespace

void TermRow::add(int key, const Color& term) {
    const float size = term.abs().maxCoeff();
    if (!(size > 1e-4F && size < 1e9F)) return;
    for (Entry& entry : entries) {
        if (entry.key != key) continue;
        entry.term += term;
        return;
    }
    entries.push_back({key, term});
}

void TermRow::add_on_curve(int first_key, int knots, float place, const Color& term) {
    const float position = (place > 0 ? std::min(place, 1.0F) : 0) * static_cast<float>(knots - 1);
    const int below = std::min(static_cast<int>(position), knots - 2);
    const float past = position - static_cast<float>(below);
    add(first_key + below, (1 - past) * term);
    add(first_key + below + 1, past * term);
}

Regression regress(const std::vector<TracedPixel>& pixels, ChannelFit channels,
                   const std::function<void(const TracedPixel&, TermRow&)>& list_terms) {
    constexpr int rounds = 5;
    constexpr double visible =
        100;  // In the units of `leverage`: ten times the noise in one pixel, or the noise in a hundred.
    std::vector<TermRow> rows(pixels.size());
    Regression result;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        list_terms(pixels[i], rows[i]);
        result.predicted.emplace_back(pixels[i].ours + rows[i].fixed);
    }
    const std::vector<int> keys = renumber(rows);
    const int span = channels == ChannelFit::together ? 3 : 1;

    for (int first = 0; first < 3 && !keys.empty(); first += span) {
        std::vector<double> leverages(keys.size()), scales;
        for (int round = 0; round < rounds; ++round) {
            NormalEquations equations(keys.size());
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                for (int c = first; c < first + span && !rows[i].entries.empty(); ++c) {
                    const double weight = weight_of(pixels[i], c, result.predicted[i][c], round);
                    const float target = pixels[i].theirs[c] - pixels[i].ours[c] - rows[i].fixed[c];
                    if (weight > 0) equations.add(rows[i], c, target, weight);
                }
            }
            for (std::size_t k = 0; k < keys.size(); ++k) leverages[k] = std::max(leverages[k], equations.leverage(k));
            scales = std::move(equations).solve();
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                Color sum = pixels[i].ours + rows[i].fixed;
                for (const auto& [unknown, term] : rows[i].entries) {
                    sum += static_cast<float>(scales[static_cast<std::size_t>(unknown)]) * term;
                }
                for (int c = first; c < first + span; ++c) result.predicted[i][c] = sum[c];
            }
        }
        for (std::size_t k = 0; k < keys.size(); ++k) {
            Regression::Scale& scale = result.scales[keys[k]];
            for (int c = first; c < first + span; ++c) scale.value[c] = static_cast<float>(scales[k]);
            scale.is_known |= leverages[k] > 20 * visible;
            result.scales_in_use += scales[k] * scales[k] * leverages[k] > visible;
        }
    }
    return result;
}

}  // namespace rt
