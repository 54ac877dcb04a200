// Reading the properties of a statement. Whatever nobody asked for is reported, so there is no schema to keep.
#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include "scd/read/form.h"

namespace rt {

/// A property's keyword, and its spelling in the other dialect if that differs.
struct Key {
    std::string_view word, alias;

    Key(const char* keyword, const char* other = "") : word(keyword), alias(other) {}
};

class Properties {
public:
    /// Takes all that is left of `statement`.
    explicit Properties(Form& statement);

    ReadContext& context() const { return context_; }

    /// Calls `read_one` for each property with this key, in the file's order. It is for those that add up, such as
    /// a mesh's vertices. Returns whether there was any.
    bool each(Key key, const std::function<void(Form&)>& read_one);

    /// Calls `read_one` for only the last property with this key. The earlier ones are not even checked.
    bool last(Key key, const std::function<void(Form&)>& read_one);

    /// These leave `target` as it is if the property is absent or wrong.
    bool read(Key key, std::span<Value> target);
    bool read(Key key, Value& target) { return read(key, std::span(&target, 1)); }
    void read(Key key, bool& target);
    void read(Key key, double& target, double low, double high);
    void read(Key key, std::optional<int>& target, int low, int high);

    template <class T>
    void read(Key key, std::optional<T>& target) {
        last(key, [&](Form& form) {
            if (T value{}; read_values(form, value)) target = value;
        });
    }

    /// `words` spell the enumerators of `target`, in order.
    template <class Enum>
    void read_choice(Key key, Enum& target, std::span<const std::string_view> words) {
        last(key, [&](Form& form) {
            if (const auto index = form.choice(words)) target = static_cast<Enum>(*index);
        });
    }

    void ignore(Key key);

    /// Warns of each property that was not asked for.
    void finish();

private:
    struct Entry {
        Item list;
        bool is_read = false;
    };

    static bool read_values(Form& form, std::span<Value> values) { return form.numbers(values); }
    static bool read_values(Form& form, Value& value) { return form.numbers(std::span(&value, 1)); }
    static bool read_values(Form& form, bool& flag);

    ReadContext& context_;
    Item owner_;
    std::vector<Entry> entries_;
    std::vector<std::string_view> known_keys_;
};

}  // namespace rt
