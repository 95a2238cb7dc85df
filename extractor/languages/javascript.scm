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
(generator_function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_definition name: (_) @name parameters: (_) @parameters) @function
(class_declaration name: (_) @name (class_heritage)? @bases) @class
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function parameters: (_) @parameters)
          (arrow_function parameter: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function parameters: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(pair
  key: (property_identifier) @name
  value: [(arrow_function parameters: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(variable_declarator name: (identifier) @name value: (_)? @value) @variable
(pair key: (property_identifier) @name value: (_) @value) @variable
(field_definition property: (_) @name value: (_)? @value) @field
(assignment_expression
  left: (member_expression object: (this) property: (_) @name) right: (_) @value) @field
[(arrow_function) (function_expression)] @body
