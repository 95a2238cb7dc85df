(comment) @comment
[(string_content) (nowdoc_string) (text)] @string
(namespace_use_declaration) @import

; Parts
(formal_parameters (_) @parameter)
(formal_parameters (_ name: [(variable_name (name) @parameter.name) (by_ref (_ (name) @parameter.name))]))
(formal_parameters (_ default_value: (_) @parameter.default))
(variadic_parameter "..." @parameter.rest)
[(anonymous_function) (arrow_function)] @closure
(yield_expression) @yielded
(return_statement (_) @returned)
(arguments) @arguments
(throw_expression (_) @raised)

; Defaults
(assignment_expression left: [(variable_name) @key (member_access_expression name: (_) @key)] right: (_) @assigned)
(binary_expression left: (variable_name) @key "??" right: (_) @fallback)
(augmented_assignment_expression left: (variable_name) @key "??=" right: (_) @fallback)

; Definitions
(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(method_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @returns) @function
(class_declaration name: (_) @name (base_clause)? @bases (class_interface_clause)? @bases) @class
(interface_declaration name: (_) @name (base_clause)? @bases) @class
(trait_declaration name: (_) @name) @class
(enum_declaration name: (_) @name (class_interface_clause)? @bases) @class
(use_declaration [(name) (qualified_name)] @bases) @extension
(enum_case name: (_) @name value: (_)? @value) @variable
(const_declaration (const_element . (name) @name . (_) @value)) @variable
(property_declaration
  type: (_)? @returns (property_element name: (_ (name) @name) default_value: (_)? @value)) @variable
(property_promotion_parameter name: (variable_name (name) @name) default_value: (_)? @value) @field
(function_call_expression
  function: (name) @_call arguments: (arguments . (argument (_) @name) . (argument) @value)
  (#eq? @_call "define")) @variable
