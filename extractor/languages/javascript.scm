; inherits ecmascript

; Parts
(formal_parameters (identifier) @parameter.name)
(formal_parameters (assignment_pattern left: (identifier) @parameter.name right: (_) @parameter.default))
(formal_parameters (rest_pattern "..." @parameter.rest (identifier) @parameter.name))
(return_statement (array) @returned.list)
(return_statement (object) @returned.mapping)
(return_statement
  [(true) (false) (unary_expression "!") (binary_expression ["===" "!==" "instanceof"])] @returned.boolean)

; Definitions
(function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_definition name: (_) @name parameters: (_) @parameters) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function parameters: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(field_definition property: (_) @name value: (_)? @value) @field
