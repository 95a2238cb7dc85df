[(comment) (documentation_comment)] @comment
[(string_literal_content) (string_content) (raw_string_content)] @string
(using_directive) @import

; Parts
(parameter name: (_) @parameter.name) @parameter
(parameter "=" . (_) @parameter.default)
(parameter_list name: (_) @parameter @parameter.name)
(bracketed_parameter_list name: (_) @parameter @parameter.name)
[(local_function_statement) (lambda_expression)] @closure
(implicit_parameter) @bound
(return_statement (_) @returned)
(argument_list) @arguments
[(throw_statement (_) @raised) (throw_expression (_) @raised)]

; Defaults
(assignment_expression left: [(identifier) @key (member_access_expression name: (_) @key)] "=" right: (_) @assigned)
(assignment_expression left: (identifier) @key "??=" right: (_) @fallback)
(binary_expression left: [(identifier) @key (member_access_expression name: (_) @key)] "??" right: (_) @fallback)

; Definitions
(method_declaration returns: (_) @returns name: (_) @name parameters: (_) @parameters) @function
(constructor_declaration name: (_) @name parameters: (_) @parameters) @function
(local_function_statement type: (_) @returns name: (_) @name parameters: (_) @parameters) @function
(indexer_declaration type: (_) @returns "this" @name parameters: (_) @parameters) @function
(operator_declaration type: (_) @returns "operator" @name parameters: (_) @parameters) @function
(delegate_declaration type: (_) @returns name: (_) @name parameters: (_) @parameters) @type
(class_declaration name: (_) @name (parameter_list)? @parameters (base_list)? @bases) @class
(struct_declaration name: (_) @name (parameter_list)? @parameters (base_list)? @bases) @class
(record_declaration name: (_) @name (parameter_list)? @parameters (base_list)? @bases) @class
(record_declaration (parameter_list (parameter name: (_) @name) @field))
(interface_declaration name: (_) @name (base_list)? @bases) @class
(enum_declaration name: (_) @name) @class
(enum_member_declaration name: (_) @name value: (_)? @value) @variable
(property_declaration type: (_) @returns name: (_) @name value: (_)? @value) @variable
(event_declaration type: (_) @returns name: (_) @name) @variable
(field_declaration
  (variable_declaration
    type: (_) @returns (variable_declarator name: (_) @name ("=" . (_) @value)?))) @variable
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name))) @variable
