#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "../failure.hpp"
#include "file.hpp"
#include "forms.hpp"

namespace sidh::tool {

std::vector<NamedValue> named_values(std::string_view text) {
  std::vector<NamedValue> values;
  std::size_t number = 0;
  for (const std::string& line : lines_of(text)) {
    ++number;
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos) {
      values.push_back(
          {boost::to_lower_copy(trimmed(line.substr(0, equals))), line.substr(equals + 1), number});
    } else if (!values.empty() && values.back().name != "count") {
      values.back().text += '\n' + line;
    } else if (!line.empty()) {
      refuse("line ", number, ": expected `name = value`.");
    }
  }
  return values;
}

NamedValue choose_value(std::string_view text, const std::vector<std::string_view>& names) {
  std::vector<NamedValue> values = named_values(text);
  std::erase_if(values, [](const NamedValue& value) { return value.name == "count"; });
  if (values.size() == 1) return values.front();
  for (const std::string_view name : names) {
    const auto count = std::ranges::count(values, name, &NamedValue::name);
    if (count == 1) return *std::ranges::find(values, name, &NamedValue::name);
    if (count > 1) {
      refuse("it has ", count, " lines `", name,
             " = ...`; keep one record, or give the file to `sidh-tool check`.");
    }
  }
  refuse("it has lines of `name = value`, but none is named ", names.front(),
         "; keep only the one you mean.");
}

}  // namespace sidh::tool
