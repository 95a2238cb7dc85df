[(line_comment) (block_comment)] @comment
(string_content) @string
(import) @import
(annotation) @decoration

; Parts
[(parameter) (class_parameter)] @parameter
(parameter (identifier) @parameter.name ":" . (_))
(class_parameter (identifier) @parameter.name ":" . (_))
(function_value_parameters "=" . (_) @parameter.default)
(class_parameter "=" . (_) @parameter.default)
[(function_declaration) (lambda_literal)] @closure
(return_expression (_) @returned .)
(value_arguments) @arguments
(throw_expression (_) @raised)

; Defaults
(assignment left: (identifier) @key "=" right: (_) @assigned)
(binary_expression left: (identifier) @key "?:" right: (_) @fallback)

; Definitions
(function_declaration
  name: (_) @name
  (function_value_parameters) @parameters
  [(user_type) (nullable_type) (function_type)]? @returns) @function
(secondary_constructor "constructor" @name (function_value_parameters) @parameters) @function
(class_declaration
  name: (_) @name
  (primary_constructor (class_parameters) @parameters)?
  (delegation_specifiers)? @bases) @class
(object_declaration name: (_) @name (delegation_specifiers)? @bases) @class
(type_alias type: (_) @name (_) @bases .) @type
(class_parameter ["val" "var"] . (identifier) @name "=" . (_) @value) @field
(class_parameter ["val" "var"] . (identifier) @name) @field
(property_declaration (variable_declaration . (identifier) @name) "=" . (_) @value) @variable
(property_declaration (variable_declaration . (identifier) @name)) @variable
(enum_entry (identifier) @name (value_arguments)? @value) @variable
[(lambda_literal) (anonymous_initializer) (getter) (setter)] @body
