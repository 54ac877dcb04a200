// A Spirit parser for one byte of a set. Spirit's own classes follow the locale, and assert on bytes outside ASCII.
#pragma once

#include <array>
#include <boost/spirit/home/x3/char.hpp>
#include <string_view>

namespace rt {

struct ByteSet : boost::spirit::x3::char_parser<ByteSet> {
    using attribute_type = boost::spirit::x3::unused_type;
    static constexpr bool has_attribute = false;

    template <class Predicate>
    constexpr explicit ByteSet(Predicate is_member) {
        for (std::size_t byte = 0; byte < members.size(); ++byte) members[byte] = is_member(static_cast<char>(byte));
    }
    template <class Context>
    bool test(char byte, const Context& /*context*/) const {
        return members[static_cast<unsigned char>(byte)];
    }

    std::array<bool, 256> members{};
};

constexpr bool is_one_of(char byte, std::string_view listed) { return listed.find(byte) != std::string_view::npos; }

constexpr ByteSet one_of(std::string_view listed) {
    return ByteSet([listed](char byte) { return is_one_of(byte, listed); });
}

constexpr ByteSet none_of(std::string_view listed) {
    return ByteSet([listed](char byte) { return !is_one_of(byte, listed); });
}

}  // namespace rt
